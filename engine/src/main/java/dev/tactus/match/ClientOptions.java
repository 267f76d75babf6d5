package dev.tactus.match;

import dev.tactus.config.Settings;
import dev.tactus.game.Limits;
import dev.tactus.game.Message;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.internal.wire.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Who joins, and how. Immutable, so any thread may use it: each {@code with} method returns a changed copy. Arrays are
 * copied, and a value above its {@linkplain Limits limit} throws {@link IllegalArgumentException}.
 */
public final class ClientOptions {
    @SuppressWarnings("ArrayRecordComponent") // Players are never compared.
    private record Player(String name, byte[] joinData) {
        Player {
            Objects.requireNonNull(name, "name");
            joinData = Sizes.copy("Join data", joinData, Limits.JOIN_DATA_BYTES);
        }
    }

    private final Settings settings;
    private final List<Player> players;
    private final String room;

    private final byte[] token;
    private final boolean spectator;
    private final boolean throwaway;
    private final byte @Nullable [] key;
    private final @Nullable ServerOptions hosting;

    private ClientOptions(
            Settings settings,
            List<Player> players,
            String room,
            byte[] token,
            boolean spectator,
            boolean throwaway,
            byte @Nullable [] key,
            @Nullable ServerOptions hosting) {
        this.settings = Objects.requireNonNull(settings, "settings");
        this.players = List.copyOf(players);
        this.room = room;

        this.token = token;
        this.spectator = spectator;
        this.throwaway = throwaway;
        this.key = key;
        this.hosting = hosting;
        if (spectator && players.size() > 1) {
            throw new IllegalArgumentException("A spectator has no local players");
        }
    }

    /**
     * A player in the main room with default settings. A blank or overlong name is refused in the client's status. The
     * player's key is kept in the user's data directory for this game and name, so the name gets its seat back. A
     * second client that runs at the same time with that name in that room has a key and a seat of its own.
     */
    public static ClientOptions named(String name) {
        return new ClientOptions(
                Settings.defaults(),
                List.of(new Player(name, new byte[0])),
                Room.MAIN,
                new byte[0],
                false,
                false,
                null,
                null);
    }

    /** Sets password, key file, threading and the like. Tick rate, seed and limits always come from the server. */
    public ClientOptions withSettings(Settings value) {
        return new ClientOptions(value, players, room, token, spectator, throwaway, key, hosting);
    }

    /** Asks for another room than {@link Room#MAIN}. An empty name throws, like one that is too long. */
    public ClientOptions withRoom(String value) {
        return new ClientOptions(
                settings, players, Sizes.name("A room's name", value), token, spectator, throwaway, key, hosting);
    }

    /** Sets the bytes, such as team and loadout, that every peer sees when this player joins. */
    public ClientOptions withJoinData(byte[] value) {
        List<Player> changed = new ArrayList<>(players);
        changed.set(0, new Player(name(), value));
        return new ClientOptions(settings, changed, room, token, spectator, throwaway, key, hosting);
    }

    /** As {@link #withJoinData(byte[])}, for a typed message. */
    public ClientOptions withJoinData(Message value) {
        return withJoinData(Message.encode(value));
    }

    /**
     * Adds a further player on the same client, up to {@link Limits#LOCAL_PLAYERS} in all. They get a seat of their own,
     * which is kept for this name on a client with this key. All are admitted together, or none. The server refuses more
     * than the game's {@link dev.tactus.game.Game#maxLocalPlayers}.
     *
     * <p>A world keeps no more seats than that for one key. Beyond that, a new name takes the seat of whoever on this
     * key has been away longest. A saved world gives up no seat: it refuses the client with {@code FULL} and lists the
     * key's other names. If this client takes over from one that has crashed, the players whom it does not bring leave
     * with {@code REPLACED}.
     *
     * @throws IllegalArgumentException if there would be too many, or these are a spectator's options
     */
    public ClientOptions withLocalPlayer(String name, byte[] joinData) {
        if (players.size() == Limits.LOCAL_PLAYERS) {
            throw new IllegalArgumentException("A client can have at most " + Limits.LOCAL_PLAYERS + " local players");
        }
        List<Player> more = new ArrayList<>(players);
        more.add(new Player(name, joinData));
        return new ClientOptions(settings, more, room, token, spectator, throwaway, key, hosting);
    }

    /** As {@link #withLocalPlayer(String, byte[])}, for a typed message. */
    public ClientOptions withLocalPlayer(String name, Message joinData) {
        return withLocalPlayer(name, Message.encode(joinData));
    }

    /** As {@link #withLocalPlayer(String, byte[])}, without join data. */
    public ClientOptions withLocalPlayer(String name) {
        return withLocalPlayer(name, new byte[0]);
    }

    /**
     * Sets the secret that the server's {@link Admission} checks. On a network it goes only to the server that
     * {@code server.fingerprint} or an invite code names, and never to a successor. With neither, the client closes
     * with {@code WRONG_SERVER_KEY} before it has sent anything about itself.
     */
    public ClientOptions withToken(byte[] value) {
        byte[] copy = Sizes.copy("A token", value, Limits.TOKEN_BYTES);
        return new ClientOptions(settings, players, room, copy, spectator, throwaway, key, hosting);
    }

    /** Watches without a seat. It throws if there are further local players. */
    public ClientOptions asSpectator() {
        return new ClientOptions(settings, players, room, token, true, throwaway, key, hosting);
    }

    /**
     * Joins with a throwaway key, and touches no key file. The seat is this client's until it closes, and is then the
     * first to go to somebody else. It overrides {@code client.key-file} and an earlier {@link #withKey}.
     */
    public ClientOptions withThrowawayKey() {
        return new ClientOptions(settings, players, room, token, spectator, true, null, hosting);
    }

    /**
     * Joins with a key that the game keeps itself, as in a cloud save, and touches no key file. Whoever has the key has
     * the seat. It overrides {@code client.key-file} and an earlier {@link #withThrowawayKey}.
     *
     * @param value 32 secret bytes, as from {@link java.security.SecureRandom}; any other length throws
     */
    public ClientOptions withKey(byte[] value) {
        if (value.length != Protocol.KEY_BYTES) {
            throw new IllegalArgumentException("A key has " + Protocol.KEY_BYTES + " bytes, not " + value.length);
        }
        return new ClientOptions(settings, players, room, token, spectator, false, value.clone(), hosting);
    }

    /**
     * Offers to take the match over if a host with {@code migration.enabled} quits or dies. The new server has the old
     * one's rules, limits and bans, and this client's password. These options give it the rest, such as its files and its
     * {@link Admission}. If the old host had such a check and these have none, no newcomer is admitted. Their match
     * parameters and a file to load are not used.
     *
     * <p>The settings that come from the old host are {@code tick-rate}, {@code max-players}, {@code max-spectators},
     * {@code max-seats}, {@code min-players}, {@code lobby.*}, {@code input.*}, {@code signal.rate},
     * {@code hash-interval}, {@code timeout.seat}, {@code timeout.held}, {@code server.name}, {@code query.enabled} and
     * {@code discovery.enabled}. {@code relay.only} holds if the old host, this client or these options have it.
     *
     * <p>The client binds the server's port as soon as such a host admits it. Without {@code port} it takes a free one.
     * Without {@code bind} it listens on all interfaces, unless the old host and its relay were on loopback. The new
     * server has a new key, so a newcomer cannot pin it with {@code server.fingerprint}.
     *
     * <p>The host names up to 8 successors, in the order in which they came. It prefers clients that are connected and
     * caught up, then those on other machines than its own, and then players to spectators. The first acts when the
     * host says goodbye or {@code timeout.reconnect} has passed. Each further one acts that much later again, but at
     * least a second. Taking over saves the world within one {@link Client#poll}, and then loads it. A match does not
     * pass on from a server that calls {@link Server#closeForRestart}.
     *
     * <p>Without an invite, a takeover can turn out to be a mistake, so the new server overwrites no world in its
     * {@code save.file} or {@code replay.file}. It writes to {@code FILE.generations/N/FILE}, which a server with that
     * setting opens from then on. If it gives the match back, that directory is renamed to {@code superseded-N}, and
     * the earlier world opens again.
     */
    public ClientOptions asSuccessor(ServerOptions value) {
        Objects.requireNonNull(value, "value");
        return new ClientOptions(settings, players, room, token, spectator, throwaway, key, value);
    }

    /** The options that {@link #asSuccessor} was given. */
    public Optional<ServerOptions> successorOptions() {
        return Optional.ofNullable(hosting);
    }

    /** The settings. */
    public Settings settings() {
        return settings;
    }

    /** The name as given, before the server cleans it. */
    public String name() {
        return players.get(0).name();
    }

    /** That name, and then those of the further local players. */
    public List<String> localNames() {
        return players.stream().map(Player::name).toList();
    }

    /** The room to ask for. */
    public String room() {
        return room;
    }

    /** A copy of the join data. */
    public byte[] joinData() {
        return joinData(0);
    }

    /** A copy of the join data of the player at an index of {@link #localNames}. */
    public byte[] joinData(int localPlayer) {
        return players.get(localPlayer).joinData().clone();
    }

    /** A copy of the token. */
    public byte[] token() {
        return token.clone();
    }

    /** Whether to watch without a seat. */
    public boolean isSpectator() {
        return spectator;
    }

    /** Whether {@link #withThrowawayKey} is in force. */
    public boolean hasThrowawayKey() {
        return throwaway;
    }

    /** A copy of the key, if {@link #withKey} is in force. */
    public Optional<byte[]> key() {
        return Optional.ofNullable(key).map(byte[]::clone);
    }
}
