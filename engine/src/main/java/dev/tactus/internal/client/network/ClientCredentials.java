package dev.tactus.internal.client.network;

import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.game.Limits;
import dev.tactus.internal.client.shared.Timeline;
import dev.tactus.internal.codec.Flag;
import dev.tactus.internal.codec.LocalJoinEncoder;
import dev.tactus.internal.codec.LoginEncoder;
import dev.tactus.internal.codec.MessageHeaderEncoder;
import dev.tactus.internal.platform.Platform;
import dev.tactus.internal.secure.HandshakeMessage;
import dev.tactus.internal.secure.Identity;
import dev.tactus.internal.secure.KeyExchange;
import dev.tactus.internal.secure.PacketCipher;
import dev.tactus.internal.secure.PasswordExchange;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.internal.wire.Texts;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import java.security.GeneralSecurityException;
import java.util.Optional;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/** Who a client is, and how it proves that. It is immutable: the handshake workers and the network thread both use it. */
@ThreadSafe
public final class ClientCredentials {
    /** How a key exchange ended. */
    sealed interface Result {}

    /** The client does not trust the server's key. */
    record Refused(String serverKey, String why) implements Result {}

    /** The keys are agreed. The server has yet to get the last message. */
    record Agreed(String serverKey, DirectBuffer lastMessage, PacketCipher cipher, Optional<PasswordExchange> password)
            implements Result {}

    private final Platform platform;
    private final Game<?> game;
    private final ClientOptions options;
    private final Identity identity;

    /** Tells this client from an earlier or later one with the same key. */
    private final long instance;

    public ClientCredentials(Platform platform, Game<?> game, ClientOptions options, Identity identity) {
        this.platform = platform;
        this.game = game;
        this.options = options;
        this.identity = identity;
        instance = platform.randomLong();
    }

    /** How many players it has, which is 0 for a spectator. */
    int players() {
        return options.isSpectator() ? 0 : options.localNames().size();
    }

    /** Frees a default key for the next client of the same name. */
    void releaseKey() {
        identity.release();
    }

    KeyExchange startExchange() throws GeneralSecurityException {
        return new KeyExchange(identity, true);
    }

    /** Reads the server's answer, and checks its key before anything about this client, its key included, goes out. */
    Result finishExchange(KeyExchange exchange, HandshakeMessage answer, Optional<String> pin)
            throws GeneralSecurityException {
        exchange.read(answer.noise());
        String serverKey = exchange.peerFingerprint();
        if (pin.isPresent() && !pin.get().equals(serverKey)) {
            platform.counters().increment(Counter.WRONG_SERVER_KEYS);
            return new Refused(serverKey, "and this client expects " + pin.get() + ".");
        }
        if (pin.isEmpty() && options.token().length > 0 && !platform.isInMemory()) {
            return new Refused(
                    serverKey,
                    "and a token goes only to a pinned server. Set server.fingerprint to the key that the server's"
                            + " host gives you, from Server.fingerprint() or the output of tactus serve.");
        }
        DirectBuffer lastMessage = HandshakeMessage.encode(3, exchange.write());
        Optional<PasswordExchange> password = options.settings()
                .get(Settings.PASSWORD)
                .map(text -> new PasswordExchange(text, exchange.handshakeHash(), platform::randomBytes));
        return new Agreed(serverKey, lastMessage, exchange.finish(), password);
    }

    /**
     * Writes a Login at offset 0, and returns its length.
     *
     * @param resumable the timeline that the client can go on with, without a snapshot
     * @param chosen the join data that was set in a lobby
     */
    int encodeLogin(
            MutableDirectBuffer into,
            boolean returning,
            boolean showsToken,
            @Nullable Timeline resumable,
            Optional<byte[]> chosen) {
        byte[] joinData = chosen.orElseGet(options::joinData);
        byte[] token = showsToken ? options.token() : new byte[0];
        return new LoginEncoder()
                .wrapAndApplyHeader(into, 0, new MessageHeaderEncoder())
                .gameVersion(game.version())
                .contentHash(game.contentHash())
                .instance(instance)
                .spectator(options.isSpectator() ? Flag.YES : Flag.NO)
                .returning(returning ? Flag.YES : Flag.NO)
                .epoch(resumable == null ? 0 : resumable.epoch())
                .position(resumable == null ? 0 : resumable.bundles().end())
                .throwaway(identity.isThrowaway() ? Flag.YES : Flag.NO)
                .derived(identity.isDerived() ? Flag.YES : Flag.NO)
                .generation(resumable == null ? 0 : resumable.generation())
                .gameId(game.id())
                .room(options.room())
                .name(nameOf(0))
                .putJoinData(joinData, 0, joinData.length)
                .putToken(token, 0, token.length)
                .limit();
    }

    /** As {@link #encodeLogin}, for the message that goes before it for each further local player. */
    int encodeLocalJoin(MutableDirectBuffer into, int local, Optional<byte[]> chosen) {
        byte[] joinData = chosen.orElseGet(() -> options.joinData(local));
        return new LocalJoinEncoder()
                .wrapAndApplyHeader(into, 0, new MessageHeaderEncoder())
                .name(nameOf(local))
                .putJoinData(joinData, 0, joinData.length)
                .limit();
    }

    /** It stays long enough that the server still finds an overlong name too long. */
    private String nameOf(int local) {
        return Texts.cut(options.localNames().get(local), 4 * Limits.NAME_BYTES);
    }
}
