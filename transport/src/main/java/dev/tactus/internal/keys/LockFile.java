package dev.tactus.internal.keys;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.agrona.CloseHelper;

/**
 * Locks single bytes of an empty file, against this process and others. On POSIX, closing any descriptor of a file drops
 * all of the process's locks on it, so each file is opened once, and stays open while it has a lock.
 */
final class LockFile {
    private static final Map<Path, LockFile> OPEN = new HashMap<>();

    private final Path path;
    private final FileChannel channel;
    private int locks;

    private LockFile(Path path) throws IOException {
        this.path = path;
        channel = FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }

    /** Returns what releases the lock, which must run once at most, or empty if somebody has it. */
    static Optional<Runnable> tryLock(Path directory, String name, long position) throws IOException {
        Path path = directory.toRealPath().resolve(name);
        synchronized (OPEN) {
            LockFile file = OPEN.get(path);
            if (file == null) {
                file = new LockFile(path);
                OPEN.put(path, file);
            }
            return file.tryLock(position);
        }
    }

    private Optional<Runnable> tryLock(long position) throws IOException {
        FileLock lock;
        try {
            lock = channel.tryLock(position, 1, false);
        } catch (OverlappingFileLockException e) {
            // The file stays open even without a lock of ours: the holder may be this class in another class loader.
            return Optional.empty();
        } catch (IOException e) {
            closeIfUnused();
            throw e;
        }
        if (lock == null) {
            closeIfUnused();
            return Optional.empty();
        }
        locks++;
        return Optional.of(() -> release(lock));
    }

    private void release(FileLock lock) {
        synchronized (OPEN) {
            CloseHelper.quietClose(lock);
            locks--;
            closeIfUnused();
        }
    }

    private void closeIfUnused() {
        if (locks == 0) {
            OPEN.remove(path);
            CloseHelper.quietClose(channel);
        }
    }
}
