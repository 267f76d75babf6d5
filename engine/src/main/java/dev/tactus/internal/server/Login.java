package dev.tactus.internal.server;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.game.Limits;
import dev.tactus.internal.codec.Flag;
import dev.tactus.internal.codec.LoginDecoder;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** What a client says about itself. It holds secrets, and so has no {@code toString}. */
final class Login {
    final int gameVersion;
    final long contentHash;
    final long instance;
    final boolean spectator;
    final boolean returning;
    final long epoch;
    final long position;
    final String gameId;
    final String room;
    final String name;
    final byte[] joinData;
    final byte[] passwordProof;
    final byte[] token;

    Login(LoginDecoder in) {
        gameVersion = in.gameVersion();
        contentHash = in.contentHash();
        instance = in.instance();
        spectator = in.spectator() == Flag.YES;
        returning = in.returning() == Flag.YES;
        epoch = in.epoch();
        position = in.position();
        gameId = in.gameId();
        room = in.room();
        name = in.name();
        DirectBuffer view = new UnsafeBuffer(new byte[0]);
        in.wrapJoinData(view);
        joinData = copy(view, Limits.JOIN_DATA_BYTES);
        in.wrapPasswordProof(view);
        passwordProof = copy(view, 32);
        in.wrapToken(view);
        token = copy(view, Limits.TOKEN_BYTES);
    }

    private static byte[] copy(DirectBuffer view, int limit) {
        require(view.capacity() <= limit, "a login field that is too long");
        byte[] bytes = new byte[view.capacity()];
        view.getBytes(0, bytes);
        return bytes;
    }
}
