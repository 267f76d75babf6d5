package dev.tactus.match;

import dev.tactus.config.Settings;
import dev.tactus.game.Limits;
import dev.tactus.game.Message;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.internal.wire.Sizes;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Who joins, and how. Immutable, so any thread may use it: each {@code with} method returns a changed copy. Arrays are
 * copied, and a value above its {@linkplain Limits limit} throws {@link IllegalArgumentException}.
 */
public final class ClientOptions {
    private final Settings settings;
    private final String name;
    private final String room;
    private final byte[] joinData;
    private final byte[] token;
    private final boolean spectator;
    private final boolean guest;
    private final byte @Nullable [] key;

    private ClientOptions(
            Settings settings,
            String name,
            String room,
            byte[] joinData,
            byte[] token,
            boolean spectator,
            boolean guest,
            byte @Nullable [] key) {
        this.settings = Objects.requireNonNull(settings, "settings");
        this.name = Objects.requireNonNull(name, "name");
        this.room = room;
        this.joinData = joinData;
        this.token = token;
        this.spectator = spectator;
        this.guest = guest;
        this.key = key;
    }

    /**
     * A player in the main room with default settings. A blank or overlong name is refused in the client's status. The
     * player's key is kept in the user's data directory for this game and name, so the name gets its seat back. A
     * second client that runs at the same time with that name in that room has a key and a seat of its own.
     */
    public static ClientOptions named(String name) {
        return new ClientOptions(Settings.defaults(), name, Room.MAIN, new byte[0], new byte[0], false, false, null);
    }

    /** Sets password, key file, threading and the like. Tick rate, seed and limits always come from the server. */
    public ClientOptions withSettings(Settings value) {
        return new ClientOptions(value, name, room, joinData, token, spectator, guest, key);
    }

    /** Asks for another room than {@link Room#MAIN}. An empty name throws, like one that is too long. */
    public ClientOptions withRoom(String value) {
        return new ClientOptions(
                settings, name, Sizes.name("A room's name", value), joinData, token, spectator, guest, key);
    }

    /** Sets the bytes, such as team and loadout, that every peer sees when this player joins. */
    public ClientOptions withJoinData(byte[] value) {
        byte[] copy = Sizes.copy("Join data", value, Limits.JOIN_DATA_BYTES);
        return new ClientOptions(settings, name, room, copy, token, spectator, guest, key);
    }

    /** As {@link #withJoinData(byte[])}, for a typed message. */
    public ClientOptions withJoinData(Message value) {
        return withJoinData(Message.encode(value));
    }

    /**
     * Sets the secret that the server's {@link Admission} checks. On a network it goes only to the server that
     * {@code server.fingerprint} names: without that setting the client closes with {@code WRONG_SERVER_KEY}.
     */
    public ClientOptions withToken(byte[] value) {
        byte[] copy = Sizes.copy("A token", value, Limits.TOKEN_BYTES);
        return new ClientOptions(settings, name, room, joinData, copy, spectator, guest, key);
    }

    /** Watches without a seat. */
    public ClientOptions asSpectator() {
        return new ClientOptions(settings, name, room, joinData, token, true, guest, key);
    }

    /**
     * Joins with a throwaway key, and touches no key file. The seat is this client's until it closes, and is then the
     * first to go to somebody else. It overrides {@code client.key-file} and an earlier {@link #withKey}.
     */
    public ClientOptions asGuest() {
        return new ClientOptions(settings, name, room, joinData, token, spectator, true, null);
    }

    /**
     * Joins with a key that the game keeps itself, as in a cloud save, and touches no key file. Whoever has the key has
     * the seat. It overrides {@code client.key-file} and an earlier {@link #asGuest}.
     *
     * @param value 32 secret bytes, as from {@link java.security.SecureRandom}; any other length throws
     */
    public ClientOptions withKey(byte[] value) {
        if (value.length != Protocol.KEY_BYTES) {
            throw new IllegalArgumentException("A key has " + Protocol.KEY_BYTES + " bytes, not " + value.length);
        }
        return new ClientOptions(settings, name, room, joinData, token, spectator, false, value.clone());
    }

    /** The settings. */
    public Settings settings() {
        return settings;
    }

    /** The name as given, before the server cleans it. */
    public String name() {
        return name;
    }

    /** The room to ask for. */
    public String room() {
        return room;
    }

    /** A copy of the join data. */
    public byte[] joinData() {
        return joinData.clone();
    }

    /** A copy of the token. */
    public byte[] token() {
        return token.clone();
    }

    /** Whether to watch without a seat. */
    public boolean isSpectator() {
        return spectator;
    }

    /** Whether {@link #asGuest} is in force. */
    public boolean isGuest() {
        return guest;
    }

    /** A copy of the key, if {@link #withKey} is in force. */
    public Optional<byte[]> key() {
        return Optional.ofNullable(key).map(byte[]::clone);
    }
}
