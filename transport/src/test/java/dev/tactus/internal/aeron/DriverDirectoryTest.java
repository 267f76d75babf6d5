package dev.tactus.internal.aeron;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.rig.TestJvm;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import org.agrona.IoUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DriverDirectoryTest {
    @TempDir
    Path parent;

    /** Holds a directory until it is killed, or until the test's JVM is gone. */
    public static final class Holder {
        private Holder() {}

        public static void main(String[] args) throws IOException {
            try (DriverDirectory directory = DriverDirectory.create(Path.of(args[0]))) {
                System.out.println(Files.createDirectory(directory.contents()));
                System.in.readAllBytes();
            }
        }
    }

    @Test
    void aDirectoryIsSweptOnceItsProcessWasKilledAndNotBefore() throws Exception {
        try (DriverDirectory own = DriverDirectory.create(parent)) {
            // A second one in this process must not cost the first its lock.
            DriverDirectory.create(parent).close();
            Process holder = TestJvm.start(Holder.class, Map.of(), parent.toString());
            Path held;
            try {
                held = Path.of(holder.inputReader().readLine());
                DriverDirectory.create(parent).close();
                assertThat(held).exists();
                assertThat(own.contents().getParent()).exists();
            } finally {
                holder.destroyForcibly().waitFor();
            }

            assertThat(held).exists();
        }
        DriverDirectory.create(parent).close();

        assertThat(parent).isEmptyDirectory();
    }

    @Test
    void theSweepSparesLinksOtherNamesAndDirectoriesStillBeingMade() throws IOException {
        Path precious = Files.createDirectory(parent.resolve("precious"));
        Files.createFile(precious.resolve(DriverDirectory.LOCK));
        Files.createSymbolicLink(parent.resolve(DriverDirectory.PREFIX + "link"), precious);
        Path young = Files.createDirectory(parent.resolve(DriverDirectory.PREFIX + "young"));
        Path old = Files.createDirectory(parent.resolve(DriverDirectory.PREFIX + "old"));
        Files.createSymbolicLink(old.resolve("link"), precious);
        Files.setLastModifiedTime(old, FileTime.fromMillis(0));

        DriverDirectory.create(parent).close();

        assertThat(precious.resolve(DriverDirectory.LOCK)).exists();
        assertThat(young).exists();
        assertThat(old).doesNotExist();
    }

    @Test
    void aDeletedDirectoryIsMadeAgainButNotThroughALinkThatTookItsName() throws IOException {
        Path elsewhere = Files.createDirectory(parent.resolve("elsewhere"));
        try (DriverDirectory directory = DriverDirectory.create(parent)) {
            Path root = directory.contents().getParent();
            IoUtil.delete(root.toFile(), false);
            directory.prepare(0);
            assertThat(root.resolve(DriverDirectory.LOCK)).exists();

            IoUtil.delete(root.toFile(), false);
            Files.createSymbolicLink(root, elsewhere);
            assertThatThrownBy(() -> directory.prepare(0)).hasMessageContaining("FileAlreadyExists");
        }
        assertThat(elsewhere).isEmptyDirectory();
    }

    @Test
    void tooLittleSpaceIsReportedWithThePlace() {
        try (DriverDirectory directory = DriverDirectory.create(parent)) {
            assertThatThrownBy(() -> directory.prepare(Long.MAX_VALUE))
                    .isInstanceOf(UncheckedIOException.class)
                    .hasMessageStartingWith(parent + " has ");
        }
    }
}
