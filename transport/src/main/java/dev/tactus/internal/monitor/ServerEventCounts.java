package dev.tactus.internal.monitor;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Counts a server's saves, file errors and failed matches, over all its rooms. Thread-safe. */
public final class ServerEventCounts {
    private final AtomicLong saves = new AtomicLong();
    private final AtomicLong fileErrors = new AtomicLong();
    private final AtomicLong failures = new AtomicLong();
    private volatile @Nullable String lastFileError;

    void onSave() {
        saves.incrementAndGet();
    }

    void onFileError(String message) {
        lastFileError = message;
        fileErrors.incrementAndGet();
    }

    void onFailure() {
        failures.incrementAndGet();
    }

    /** The saves that reached the disk. */
    public long saves() {
        return saves.get();
    }

    /** The saves, replays and traces that could not be written. */
    public long fileErrors() {
        return fileErrors.get();
    }

    /** The message of the last file error. */
    public Optional<String> lastFileError() {
        return Optional.ofNullable(lastFileError);
    }

    /** The matches that an exception ended. */
    public long failures() {
        return failures.get();
    }
}
