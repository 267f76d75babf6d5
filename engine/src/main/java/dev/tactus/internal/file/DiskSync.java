package dev.tactus.internal.file;

import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * Waits until files are on the disk. It uses {@link FileChannel#force}, because on macOS {@code FileDescriptor.sync} and
 * the option {@code SYNC} leave the data in the drive's cache. An interrupt neither stops a call nor gets lost.
 */
public final class DiskSync {
    /** One try at forcing a channel. An interrupt closes that channel, so the next try must have another. */
    interface Attempt {
        void run() throws IOException;
    }

    private DiskSync() {}

    /** Forces the contents of a file that the caller may write. */
    public static void force(Path file) throws IOException {
        force(file, StandardOpenOption.WRITE);
    }

    /** Forces a file's name, after it was made or renamed. */
    public static void forceName(Path file) {
        try {
            force(file.toAbsolutePath().resolveSibling("."), StandardOpenOption.READ);
        } catch (IOException notOnEverySystem) {
            // Windows cannot open a directory.
        }
    }

    /** Repeats an attempt until no interrupt has cut it short. */
    static void despiteInterrupts(Attempt attempt) throws IOException {
        boolean interrupted = false;
        try {
            while (true) {
                interrupted |= Thread.interrupted();
                try {
                    attempt.run();
                    return;
                } catch (ClosedByInterruptException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static void force(Path path, StandardOpenOption access) throws IOException {
        despiteInterrupts(() -> {
            try (FileChannel channel = FileChannel.open(path, access)) {
                channel.force(true);
            }
        });
    }
}
