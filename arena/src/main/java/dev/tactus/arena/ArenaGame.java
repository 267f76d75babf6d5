package dev.tactus.arena;

import dev.tactus.arena.codec.MessageHeaderDecoder;
import dev.tactus.arena.codec.MessageHeaderEncoder;
import dev.tactus.arena.codec.ParametersDecoder;
import dev.tactus.arena.codec.ParametersEncoder;
import dev.tactus.config.Setting;
import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Limits;
import dev.tactus.game.Setup;
import java.util.random.RandomGenerator;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** What a host or a player hands to Tactus to play Arena. Thread-safe. */
public final class ArenaGame implements Game<Arena> {
    /** The game. */
    public static final ArenaGame INSTANCE = new ArenaGame();

    /** The most terrain that a match can have. The whole state then still fits the default snapshot limit. */
    public static final int MAX_MAP_BYTES = 480 << 20;

    /** Bytes of changeable, incompressible terrain that the host adds to the state, through {@link #parameters}. */
    public static final Setting<Integer> MAP_SIZE = Setting.ofSize("game.map-size", 0, 0, MAX_MAP_BYTES);

    // Several servers in one JVM share the game, each with a network thread of its own.
    private static final ThreadLocal<InputReader> READER = ThreadLocal.withInitial(InputReader::new);
    private static final ThreadLocal<CursorReader> CURSOR = ThreadLocal.withInitial(CursorReader::new);

    private ArenaGame() {}

    /**
     * The parameters of a match with this much extra terrain, which is rounded up to 8 bytes.
     *
     * @throws IllegalArgumentException unless the size is from 0 to {@link #MAX_MAP_BYTES}
     */
    public static byte[] parameters(long mapBytes) {
        byte[] bytes = new byte[MessageHeaderEncoder.ENCODED_LENGTH + ParametersEncoder.BLOCK_LENGTH];
        new ParametersEncoder()
                .wrapAndApplyHeader(new UnsafeBuffer(bytes), 0, new MessageHeaderEncoder())
                .mapBytes(checked(mapBytes));
        return bytes;
    }

    @Override
    public String id() {
        return "arena";
    }

    @Override
    public int version() {
        return 1;
    }

    @Override
    public int maxLocalPlayers() {
        return Limits.LOCAL_PLAYERS;
    }

    @Override
    public Arena create(Setup setup) {
        return new Arena(setup, mapBytes(setup.parameters()));
    }

    @Override
    public boolean accepts(int player, Event.Kind kind, DirectBuffer payload) {
        InputReader input = READER.get();
        if (kind == Event.Kind.HELD) {
            return payload.capacity() == 0 || input.isWalk(payload);
        }
        return input.isChop(payload) || input.line(payload) != null;
    }

    @Override
    public boolean acceptsSignal(int player, DirectBuffer value) {
        return CURSOR.get().read(value);
    }

    @Override
    public byte[] sampleInput(int player, Event.Kind kind, Arena state, RandomGenerator random) {
        return BotInputSampler.input(player, kind, state, random);
    }

    private static int mapBytes(DirectBuffer parameters) {
        if (parameters.capacity() == 0) {
            return 0;
        }
        if (!new InputReader().isExactly(parameters, ParametersDecoder.TEMPLATE_ID, ParametersDecoder.BLOCK_LENGTH)) {
            throw new IllegalArgumentException("The match parameters are not Arena's");
        }
        return checked(new ParametersDecoder()
                .wrapAndApplyHeader(parameters, 0, new MessageHeaderDecoder())
                .mapBytes());
    }

    private static int checked(long mapBytes) {
        if (mapBytes < 0 || mapBytes > MAX_MAP_BYTES) {
            throw new IllegalArgumentException(
                    "game.map-size can be 0 to " + (MAX_MAP_BYTES >> 20) + " MiB, not " + mapBytes + " bytes");
        }
        return (int) mapBytes;
    }
}
