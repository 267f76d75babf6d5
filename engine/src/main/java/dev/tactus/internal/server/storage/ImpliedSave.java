package dev.tactus.internal.server.storage;

import dev.tactus.internal.file.Disk;
import dev.tactus.internal.file.FileHead;
import dev.tactus.internal.file.MatchFile;
import dev.tactus.internal.filecodec.FileKind;
import dev.tactus.internal.thread.ThreadSafe;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Where a world is saved that the host loaded without naming {@code save.file} or {@code replay.file}. A save is saved on,
 * and a copy of it kept. A replay stays as it is, and gets {@code FILE.save} beside it.
 */
@ThreadSafe
final class ImpliedSave {
    private static final System.Logger LOG = System.getLogger(ImpliedSave.class.getName());

    private ImpliedSave() {}

    /** The save for a loaded file, unless that is no Tactus file or nothing can be written there. */
    static Optional<Path> beside(Path loaded) {
        Optional<Path> save =
                FileHead.kindOf(loaded).map(kind -> kind == FileKind.SAVE ? loaded : Disk.sibling(loaded, ".save"));
        if (save.isPresent() && !Files.isWritable(loaded.toAbsolutePath().resolveSibling(""))) {
            LOG.log(
                    Level.WARNING,
                    "The world will not be saved: the directory of " + loaded
                            + " is read-only, and save.file is not set");
            return Optional.empty();
        }
        return save;
    }

    /** Loading the same replay again goes on from the save beside it, if that has got further with its world. */
    static WorldRequest adjust(WorldRequest request, Path save) {
        if (request.tick().isPresent()
                || request.overwrite()
                || request.load().equals(Optional.of(save))
                || !Files.exists(save)) {
            return request;
        }
        try (MatchFile replay = MatchFile.open(request.load().orElseThrow());
                MatchFile saved = MatchFile.open(save)) {
            boolean continues =
                    saved.header().world() == replay.header().world() && saved.lastTick() >= replay.lastGoodTick();
            return continues ? request.loading(save) : request;
        } catch (IOException e) {
            // Loading says what is wrong with the replay, and a damaged save is set aside.
            return request;
        }
    }

    /** Whether none of the earlier saves beside this one is of its world. */
    static boolean lacksCopy(Path save) {
        try {
            Optional<Long> world = FileHead.of(save).map(FileHead::world);
            for (Path earlier : Disk.numbered(save).tailMap(1).values()) {
                if (FileHead.kindOf(earlier).isPresent()
                        && FileHead.of(earlier).map(FileHead::world).equals(world)) {
                    return false;
                }
            }
        } catch (IOException e) {
            // Where that cannot be told, a copy is the safe choice.
        }
        return true;
    }
}
