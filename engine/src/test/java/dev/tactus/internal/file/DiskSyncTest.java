package dev.tactus.internal.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.internal.filecodec.FileKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class DiskSyncTest {
    @TempDir
    private Path directory;

    @Test
    void anInterruptedThreadForcesAFileAndStaysInterrupted() throws IOException {
        Path file = Files.writeString(directory.resolve("file"), "text");
        boolean stayed;
        Thread.currentThread().interrupt();
        try {
            DiskSync.force(file);
            DiskSync.forceName(file);
        } finally {
            stayed = Thread.interrupted();
        }

        assertThat(stayed).isTrue();
    }

    @Test
    void aFileThatIsGoneIsAnError() {
        assertThatThrownBy(() -> DiskSync.force(directory.resolve("gone"))).isInstanceOf(NoSuchFileException.class);
    }

    @Test
    void interruptsWhileRecordsAreSyncedChangeNoByte() throws Exception {
        FutureTask<Path> disturbed = new FutureTask<>(() -> writeAndSync("disturbed"));
        Thread writer = new Thread(disturbed);
        writer.start();
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 1000 && !disturbed.isDone(); i++) {
            writer.interrupt();
            LockSupport.parkNanos(random.nextLong(500_000));
        }

        assertThat(disturbed.get()).hasSameBinaryContentAs(writeAndSync("calm"));
    }

    private Path writeAndSync(String name) throws IOException {
        Path file = directory.resolve(name);
        try (RecordWriter out = RecordWriter.create(file, FileKind.TRACE)) {
            for (byte i = 0; i < 50; i++) {
                out.write(new byte[] {i, 1, 2, 3}, 4);
                out.sync();
            }
        }
        return file;
    }
}
