package dev.tactus.internal.server.storage;

import dev.tactus.config.Settings;
import dev.tactus.internal.file.Disk;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.match.Room;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The directories of the rooms other than the main one: which there are, and who may add one. */
@ThreadSafe
public final class StoredRooms {
    /** Clients have stored as many rooms as they may. */
    public static final class LimitException extends RuntimeException {
        private static final long serialVersionUID = 1;

        LimitException(String message) {
            super(message, null, false, false);
        }
    }

    /** Has the key and the address of the client that made a room. The host's rooms have none. */
    private static final String OPENER_FILE = "opened-by";

    /** The directories that were there at the start. */
    private final Set<String> atStart = new HashSet<>();

    /** The names of those directories that are not spelled cleanly, by their clean spelling. */
    private final Map<String, String> uncleanNames = new HashMap<>();

    private final Settings settings;

    /** Lists the rooms on the disk. */
    public StoredRooms(Settings settings) {
        this.settings = settings;
        for (Path file : RoomFiles.of(settings, Room.MAIN).all()) {
            try {
                Disk.list(RoomFiles.roomsOf(file)).forEach(room -> atStart.add(String.valueOf(room.getFileName())));
            } catch (IOException e) {
                throw Disk.failure("list", RoomFiles.roomsOf(file), e);
            }
        }
        atStart.stream()
                .sorted()
                .flatMap(directory -> RoomNames.ofFileName(directory).stream())
                .forEach(name -> RoomNames.clean(name)
                        .filter(clean -> !clean.equals(name) && !clean.equals(Room.MAIN))
                        .ifPresent(clean -> uncleanNames.putIfAbsent(clean, name)));
    }

    /**
     * The room that a typed name stands for, or empty if the name is not allowed. That is normally the clean spelling.
     * But a stored room keeps the spelling of its directory: the typed one comes first, then the clean one, then any
     * that looks the same. It touches no file.
     */
    public Optional<String> resolve(String typed) {
        if (isStored(typed)) {
            return Optional.of(typed);
        }
        return RoomNames.clean(typed).map(clean -> isStored(clean) ? clean : uncleanNames.getOrDefault(clean, clean));
    }

    /**
     * Makes the directories of a room that a client opens, one room at a time. It throws beyond the client's share, and
     * returns false for a room that the host has stored.
     */
    public synchronized boolean addForClient(RoomFiles files, RoomOpener opener) throws IOException {
        if (files.all().stream().anyMatch(file -> Files.exists(file.resolveSibling(""))) || !files.isPersistent()) {
            return files.all().stream().anyMatch(file -> Files.exists(file.resolveSibling(OPENER_FILE)));
        }
        Path openerFile = files.all().get(0).resolveSibling(OPENER_FILE);
        List<Path> rooms = Disk.list(openerFile.resolveSibling("").resolveSibling(""));
        int limit = settings.get(Settings.ROOM_MAX_STORED);
        if (rooms.size() >= limit) {
            throw new LimitException("room.max-stored, which is " + limit + ", has been reached");
        }
        List<RoomOpener> others = new ArrayList<>();
        for (Path room : rooms) {
            if (Files.isRegularFile(room.resolve(OPENER_FILE))) {
                String[] words =
                        Files.readString(room.resolve(OPENER_FILE)).strip().split(" ", 2);
                others.add(new RoomOpener(words[0], words[words.length - 1]));
            }
        }
        if (!opener.hasShareLeft(others, limit)) {
            throw new LimitException("the client has its share of room.max-stored, which is " + limit);
        }
        Disk.makeParent(openerFile);
        Files.writeString(openerFile, opener.fingerprint() + " " + opener.address() + "\n");
        return true;
    }

    /** Makes a room the host's, and returns whether a client had made it. */
    public synchronized boolean claimForHost(RoomFiles files) throws IOException {
        boolean wasClients = false;
        for (Path file : files.all()) {
            wasClients |= Files.deleteIfExists(file.resolveSibling(OPENER_FILE));
        }
        return wasClients;
    }

    private boolean isStored(String name) {
        return !atStart.isEmpty() && atStart.contains(RoomNames.fileName(name));
    }
}
