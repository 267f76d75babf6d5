package dev.tactus.internal.file;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.Map;
import org.agrona.CloseHelper;

/** Keeps other processes from writing a server's files, through a lock on FILE.lock that ends with the process. */
public final class Locks {
    private final Map<Path, FileChannel> held = new LinkedHashMap<>();

    /** Throws if another process has the file. */
    public void take(Path file) throws IOException {
        Path lock = Disk.sibling(Files.isSymbolicLink(file) ? file.toRealPath() : file, ".lock");
        FileChannel channel = FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        boolean free = true;
        try {
            free = channel.tryLock() != null;
        } catch (OverlappingFileLockException | IOException thisProcessHasItOrTheFileSystemHasNoLocks) {
            // Neither shows another process, and neither is a reason to refuse.
        }
        if (!free) {
            channel.close();
            throw new BadFileException("another server is writing it");
        }
        held.put(lock, channel);
    }

    /** Gives up every lock. */
    public void release() {
        held.forEach((lock, channel) -> {
            CloseHelper.quietClose(() -> Files.deleteIfExists(lock));
            CloseHelper.quietClose(channel);
        });
        held.clear();
    }
}
