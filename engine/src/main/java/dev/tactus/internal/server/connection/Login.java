package dev.tactus.internal.server.connection;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.game.Limits;
import dev.tactus.internal.codec.Flag;
import dev.tactus.internal.codec.LocalJoinDecoder;
import dev.tactus.internal.codec.LoginDecoder;
import dev.tactus.internal.thread.ThreadSafe;
import java.util.List;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** What a client says about itself. It holds secrets, and so has no {@code toString}. */
@ThreadSafe
public final class Login {
    /** One of the client's players. Nothing changes the buffer. */
    public record Player(String name, DirectBuffer joinData) {
        static Player of(LocalJoinDecoder in) {
            String name = in.name();
            byte[] joinData = arrayFor(in.joinDataLength(), Limits.JOIN_DATA_BYTES);
            in.getJoinData(joinData, 0, joinData.length);
            return new Player(name, new UnsafeBuffer(joinData));
        }
    }

    public final int gameVersion;
    public final long contentHash;
    public final long instance;
    public final boolean spectator;
    public final boolean throwaway;
    public final boolean derived;
    public final boolean returning;
    public final long epoch;
    public final long position;
    public final long generation;
    public final String gameId;
    public final String room;

    /** The first player or the spectator, and then the further local players. */
    public final List<Player> players;

    public final byte[] token;

    Login(LoginDecoder in, List<Player> others) {
        gameVersion = in.gameVersion();
        contentHash = in.contentHash();
        instance = in.instance();
        spectator = in.spectator() == Flag.YES;
        throwaway = in.throwaway() == Flag.YES;
        derived = in.derived() == Flag.YES;
        returning = in.returning() == Flag.YES;
        epoch = in.epoch();
        position = in.position();
        generation = in.generation();
        gameId = in.gameId();
        room = in.room();
        String name = in.name();
        byte[] joinData = arrayFor(in.joinDataLength(), Limits.JOIN_DATA_BYTES);
        in.getJoinData(joinData, 0, joinData.length);
        require(!spectator || others.isEmpty(), "a spectator with local players");
        players = Stream.concat(Stream.of(new Player(name, new UnsafeBuffer(joinData))), others.stream())
                .toList();
        token = arrayFor(in.tokenLength(), Limits.TOKEN_BYTES);
        in.getToken(token, 0, token.length);
    }

    /**
     * An array to copy a field into. Copying a field that overruns the message throws an exception that counts as a
     * malformed message, which wrapping it would not.
     */
    private static byte[] arrayFor(int length, int limit) {
        require(length <= limit, "a login field that is too long");
        return new byte[length];
    }
}
