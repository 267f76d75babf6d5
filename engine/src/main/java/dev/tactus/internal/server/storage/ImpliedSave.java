package dev.tactus.internal.server.storage;

import dev.tactus.internal.file.Disk;
import dev.tactus.internal.file.FileSummary;
import dev.tactus.internal.filecodec.FileKind;
import dev.tactus.internal.thread.ThreadSafe;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Picks the save file when the host loads a world and sets neither {@code save.file} nor {@code replay.file}. A loaded
 * save becomes the save file, and a copy of the original is kept. A replay stays as it is, and gets {@code FILE.save}
 * beside it.
 */
@ThreadSafe
final class ImpliedSave {
    private static final System.Logger LOG = System.getLogger(ImpliedSave.class.getName());

    private ImpliedSave() {}

    /** The save for a loaded file, unless that is no Tactus file or nothing can be written there. */
    static Optional<Path> beside(Path loaded) {
        Optional<Path> save =
                FileSummary.kindOf(loaded).map(kind -> kind == FileKind.SAVE ? loaded : Disk.sibling(loaded, ".save"));
        if (save.isPresent() && !Files.isWritable(loaded.toAbsolutePath().resolveSibling(""))) {
            LOG.log(
                    Level.WARNING,
                    "The world will not be saved: the directory of " + loaded
                            + " is read-only, and save.file is not set");
            return Optional.empty();
        }
        return save;
    }
}
