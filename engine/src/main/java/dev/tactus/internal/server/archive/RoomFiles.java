package dev.tactus.internal.server.archive;

import dev.tactus.config.Settings;
import dev.tactus.internal.file.Disk;
import dev.tactus.match.ServerOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where one room's files are.
 *
 * @param load the file that its first match goes on from
 * @param main whether they are the configured ones themselves, which the host has to load or replace expressly
 * @param rationed whether a client opened the room, so that {@code room.max-disk} holds
 */
public record RoomFiles(
        Optional<Path> save, Optional<Path> replay, Optional<Path> load, boolean main, boolean rationed) {
    /** Each file counts for this much at least, which bounds their number too. */
    private static final long LEAST_FILE_BYTES = 16 * 1024;

    public static RoomFiles ofMain(ServerOptions options) {
        Settings settings = options.settings();
        return new RoomFiles(
                settings.get(Settings.SAVE_FILE), settings.get(Settings.REPLAY_FILE), options.loadFile(), true, false);
    }

    /** In place of {@code FILE}, another room has {@code FILE.rooms/NAME/FILE}. */
    public static RoomFiles of(Settings settings, String name, boolean rationed) {
        return new RoomFiles(
                settings.get(Settings.SAVE_FILE).map(file -> below(file, name)),
                settings.get(Settings.REPLAY_FILE).map(file -> below(file, name)),
                Optional.empty(),
                false,
                rationed);
    }

    public RoomFiles loading(Path file) {
        return new RoomFiles(save, replay, Optional.of(file), main, rationed);
    }

    /** Makes the room's directories, or returns false if that takes a new one and there are so many already. */
    public boolean makeDirectories(int maxStored) throws IOException {
        List<Path> directories = Stream.concat(save.stream(), replay.stream())
                .map(file -> file.resolveSibling("").normalize())
                .toList();
        for (Path directory : directories) {
            if (rationed
                    && !Files.exists(directory)
                    && list(directory.resolveSibling("")).size() >= maxStored) {
                return false;
            }
        }
        for (Path directory : directories) {
            Files.createDirectories(directory);
        }
        return true;
    }

    /** The replays that the room has recorded. */
    List<Path> replays() throws IOException {
        if (replay.isEmpty()) {
            return List.of();
        }
        return list(replay.get().resolveSibling("")).stream()
                .filter(file -> file.equals(replay.get()) || Disk.isNumbered(file, replay.get()))
                .toList();
    }

    /** The saves of earlier matches. */
    List<Path> setAside() throws IOException {
        if (save.isEmpty()) {
            return List.of();
        }
        return list(save.get().resolveSibling("")).stream()
                .filter(file -> Disk.isNumbered(file, save.get()))
                .toList();
    }

    /** Throws if the room may record no more. */
    void checkReplays(long maxBytes) throws IOException {
        if (rationed) {
            check(replays(), maxBytes, "replays");
        }
    }

    /** Throws if the room may set no further save aside. */
    void checkSetAside(long maxBytes) throws IOException {
        if (rationed) {
            check(setAside(), maxBytes, "earlier saves");
        }
    }

    private static void check(List<Path> files, long maxBytes, String what) throws IOException {
        long bytes = files.stream()
                .mapToLong(file -> Math.max(LEAST_FILE_BYTES, file.toFile().length()))
                .sum();
        if (bytes >= maxBytes) {
            throw new IOException("the room's " + what + " have reached room.max-disk");
        }
    }

    private static List<Path> list(Path directory) throws IOException {
        if (!Files.isDirectory(directory)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(directory)) {
            return files.toList();
        }
    }

    private static Path below(Path file, String name) {
        String own = String.valueOf(file.getFileName());
        return file.resolveSibling(own + ".rooms")
                .resolve(RoomNames.fileName(name))
                .resolve(own);
    }
}
