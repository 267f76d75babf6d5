package dev.tactus.internal.cluster.record;

import java.util.Arrays;
import java.util.Optional;

/** The kinds of key in the store. A key is its kind's prefix and then a name. */
public enum RecordKind {
    /** By address, and leased: a {@link ServerRecord}. */
    SERVER("servers/"),
    /** By room: a {@link RoomRecord}. */
    ROOM("rooms/"),
    /** By room: the newest generation that has stored the room's world. It outlasts the room. */
    WORLD("worlds/"),
    /** By room: the address of the server to which an operator wants it moved. */
    MOVE("moves/"),
    /** By fingerprint: a ban that a host has made. */
    BAN("bans/"),
    /** By address, and leased: the fingerprints of that server's {@code banned} setting. */
    CONFIGURED_BANS("configured-bans/"),
    /** By address, and leased: a number, and the addresses that have lately given that server a wrong password. */
    GUESSES("guesses/");

    private final String prefix;

    RecordKind(String prefix) {
        this.prefix = prefix;
    }

    /** The kind of a key, which is empty for one that a later release has added. */
    static Optional<RecordKind> of(String key) {
        return Arrays.stream(values())
                .filter(kind -> key.startsWith(kind.prefix))
                .findFirst();
    }

    public String key(String name) {
        return prefix + name;
    }

    String nameOf(String key) {
        return key.substring(prefix.length());
    }

    boolean isLeased() {
        return this == SERVER || this == CONFIGURED_BANS || this == GUESSES;
    }
}
