package dev.tactus.internal.server.storage;

import java.io.UncheckedIOException;
import java.nio.file.Path;

/** Hears how the writing of a room's files goes, on any thread. */
public interface StorageListener {
    void onSave(Path file, long tick);

    void onError(UncheckedIOException error);
}
