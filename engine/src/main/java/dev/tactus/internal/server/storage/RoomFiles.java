package dev.tactus.internal.server.storage;

import dev.tactus.config.Settings;
import dev.tactus.internal.file.BadFileException;
import dev.tactus.internal.file.Disk;
import dev.tactus.match.Room;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Where a room keeps its save and its first replay. */
public record RoomFiles(Optional<Path> save, Optional<Path> replay) {
    /** The main room has the configured files. In place of {@code FILE}, another has {@code FILE.rooms/NAME/FILE}. */
    public static RoomFiles of(Settings settings, String room) {
        UnaryOperator<Path> place = file -> room.equals(Room.MAIN)
                ? file
                : roomsOf(file).resolve(RoomNames.fileName(room)).resolve(file.getFileName());
        return new RoomFiles(
                settings.get(Settings.SAVE_FILE).map(place),
                settings.get(Settings.REPLAY_FILE).map(place));
    }

    static Path roomsOf(Path file) {
        return Disk.sibling(file, ".rooms");
    }

    /** Whether the room's world outlasts the server. */
    public boolean isPersistent() {
        return save.isPresent() || replay.isPresent();
    }

    List<Path> all() {
        return Stream.concat(save.stream(), replay.stream()).toList();
    }

    /** Whether a file is the room's save or one of its replays. */
    boolean includes(Path file) throws IOException {
        List<Path> own = new ArrayList<>(all());
        if (replay.isPresent()) {
            own.addAll(Disk.numbered(replay.get()).values());
        }
        for (Path one : own) {
            if (Disk.isSame(one, file)) {
                return true;
            }
        }
        return false;
    }

    /** Throws if a save would take the replay's place. */
    void requireApartFromReplay(Path file) throws IOException {
        if (replay.isPresent() && Disk.isSame(file, replay.get())) {
            throw new BadFileException("replay.file names it too");
        }
    }
}
