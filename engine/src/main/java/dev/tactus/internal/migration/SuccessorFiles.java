package dev.tactus.internal.migration;

import dev.tactus.internal.server.storage.GenerationFiles;
import dev.tactus.internal.server.storage.RoomFiles;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where a successor keeps its save and replay. Without a relay's word its takeover may turn out to be a mistake, so it then
 * writes beside any world that its files hold, as a new {@linkplain GenerationFiles generation} that can be taken back.
 * That is {@code FILE.generations/N/FILE}. If the successor gives way, the directory is renamed to {@code superseded-N},
 * and the earlier world opens again.
 */
final class SuccessorFiles {
    private static final System.Logger LOG = System.getLogger(SuccessorFiles.class.getName());

    /** Those of the new generation, if there is one. */
    private volatile List<Path> directories = List.of();

    /** Runs on the thread that loads the room. */
    RoomFiles choose(RoomFiles configured, boolean hasInvite) {
        GenerationFiles generations = new GenerationFiles(configured);
        long newest = generations.newestStored();
        if (hasInvite || !generations.isStored(newest)) {
            return generations.filesOf(newest);
        }
        RoomFiles files = generations.filesOf(generations.highest() + 1);
        directories = Stream.concat(files.save().stream(), files.replay().stream())
                .map(file -> file.resolveSibling(""))
                .toList();
        return files;
    }

    /** Has the earlier world be the one that opens next, and keeps this one. Call it once the server has closed. */
    void setAside() {
        for (Path directory : directories) {
            int number = 1;
            while (Files.exists(supersededName(directory, number))) {
                number++;
            }
            try {
                if (Files.exists(directory)) {
                    Files.move(directory, supersededName(directory, number));
                }
            } catch (IOException e) {
                LOG.log(Level.WARNING, "Remove " + directory + ", which holds a match that went on elsewhere", e);
            }
        }
    }

    private static Path supersededName(Path directory, int number) {
        return directory.resolveSibling("superseded-" + number);
    }
}
