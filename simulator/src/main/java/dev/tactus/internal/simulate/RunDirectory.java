package dev.tactus.internal.simulate;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.agrona.IoUtil;
import org.jspecify.annotations.Nullable;

/** The temporary directory of a run that has files. */
final class RunDirectory implements AutoCloseable {
    private @Nullable Path directory;

    /** The path of a file in the directory. The first call creates the directory. */
    Path resolve(String name) {
        try {
            if (directory == null) {
                directory = Files.createTempDirectory("tactus-simulate-");
            }
            return directory.resolve(name);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot make a temporary directory: " + e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        if (directory != null) {
            IoUtil.delete(directory.toFile(), false);
        }
    }
}
