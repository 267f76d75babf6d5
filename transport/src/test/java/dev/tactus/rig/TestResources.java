package dev.tactus.rig;

import dev.tactus.internal.aeron.DriverDirectory;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.agrona.CloseHelper;
import org.agrona.IoUtil;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Gives each test its own place for drivers' directories, and closes what the test opened, last first. */
public final class TestResources implements BeforeEachCallback, AfterEachCallback {
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private Path directory = Path.of("");

    @Override
    public void beforeEach(ExtensionContext context) throws IOException {
        directory = Files.createTempDirectory("tactus-test-");
        System.setProperty(DriverDirectory.PARENT_PROPERTY, directory.toString());
    }

    @Override
    public void afterEach(ExtensionContext context) {
        try {
            closeAll();
        } finally {
            System.clearProperty(DriverDirectory.PARENT_PROPERTY);
            IoUtil.delete(directory.toFile(), true);
        }
    }

    public <T extends AutoCloseable> T own(T resource) {
        opened.push(resource);
        return resource;
    }

    public void closeAll() {
        List<AutoCloseable> all = List.copyOf(opened);
        opened.clear();
        CloseHelper.closeAll(all);
    }

    public Path directory() {
        return directory;
    }

    /** The directories of the drivers that run now. */
    public List<File> drivers() {
        return List.of(Objects.requireNonNull(directory.toFile().listFiles()));
    }

    /** The length of all files below, which may come and go meanwhile. */
    public static long bytes(File root) {
        File[] children = root.listFiles();
        return children == null
                ? root.length()
                : Arrays.stream(children).mapToLong(TestResources::bytes).sum();
    }
}
