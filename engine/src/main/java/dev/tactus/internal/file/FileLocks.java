package dev.tactus.internal.file;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.agrona.CloseHelper;

/**
 * Keeps other servers from writing a room's files, through a lock on FILE.lock that ends with the process.
 *
 * <p>A server locks both its save and its replay. The lock does not guard a file system that has no locks.
 */
public final class FileLocks {
    /** The lock files that real servers in this JVM hold. */
    public static final Set<Path> OF_THIS_PROCESS = ConcurrentHashMap.newKeySet();

    private final Map<Path, FileChannel> held = new LinkedHashMap<>();
    private final Set<Path> heldInProcess;

    /** All servers of a process must share one thread-safe set, since the system's locks do not tell them apart. */
    public FileLocks(Set<Path> heldInProcess) {
        this.heldInProcess = heldInProcess;
    }

    /** Makes the file's directory, and throws if another server or room has the file. */
    public void take(Path file) throws IOException {
        Disk.makeParent(file);
        Path real = Files.exists(file)
                ? file.toRealPath()
                : file.toAbsolutePath().resolveSibling("").toRealPath().resolve(file.getFileName());
        Path lock = Disk.sibling(real, ".lock");
        if (!heldInProcess.add(lock)) {
            throw new BadFileException("another server or room is writing it");
        }
        try {
            held.put(lock, acquire(lock));
        } catch (IOException e) {
            heldInProcess.remove(lock);
            throw e;
        }
    }

    /** Gives up every lock. */
    public void release() {
        held.forEach((lock, channel) -> {
            CloseHelper.quietClose(() -> Files.deleteIfExists(lock));
            CloseHelper.quietClose(channel);
            heldInProcess.remove(lock);
        });
        held.clear();
    }

    private static FileChannel acquire(Path lock) throws IOException {
        FileChannel channel = FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        boolean free = true;
        try {
            free = channel.tryLock() != null;
        } catch (OverlappingFileLockException | IOException e) {
            // A simulated server that was killed still has it, or the file system has no locks.
        }
        if (!free) {
            channel.close();
            throw new BadFileException("another server is writing it");
        }
        return channel;
    }
}
