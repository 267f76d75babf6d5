package dev.tactus.internal.server.storage;

import dev.tactus.internal.thread.ThreadSafe;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;

/**
 * Enforces {@code room.max-disk} in a room that a client opened. Its replays may take that much, and so may the saves
 * that it has set aside.
 */
@ThreadSafe
public final class DiskQuota {
    /** Each file counts for this much at least, which bounds their number too. */
    private static final long LEAST_FILE_BYTES = 16 * 1024;

    private static final long NO_LIMIT = Long.MAX_VALUE;

    private volatile long limitBytes;

    /** A quota of {@code limitBytes}. */
    public DiskQuota(long limitBytes) {
        this.limitBytes = limitBytes;
    }

    /** The quota of the host's rooms. */
    public static DiskQuota unlimited() {
        return new DiskQuota(NO_LIMIT);
    }

    /** The room has become the host's. */
    public void lift() {
        limitBytes = NO_LIMIT;
    }

    boolean isLimited() {
        return limitBytes != NO_LIMIT;
    }

    /** Throws if the room may record no more. */
    void checkReplays(Path replay) throws IOException {
        if (isLimited()) {
            check(GenerationFiles.numberedInAll(replay, 0), "replays");
        }
    }

    /** Throws if the room may set no further save aside. */
    void checkEarlierSaves(Path save) throws IOException {
        if (isLimited()) {
            check(GenerationFiles.numberedInAll(save, 1), "earlier saves");
        }
    }

    private void check(Collection<Path> files, String what) throws IOException {
        long bytes = files.stream()
                .mapToLong(file -> Math.max(LEAST_FILE_BYTES, file.toFile().length()))
                .sum();
        if (bytes >= limitBytes) {
            throw new IOException("the room's " + what + " have reached room.max-disk");
        }
    }
}
