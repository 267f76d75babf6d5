package dev.tactus.internal.simulate;

import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Limits;
import dev.tactus.game.Setup;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.SplittableRandom;
import org.agrona.DirectBuffer;

/**
 * The game of a run. It hashes everything that a tick contains into one number, so a difference between peers persists.
 */
class DigestWorld implements Simulation {
    static final Game<DigestWorld> GAME = new Game<>() {
        @Override
        public String id() {
            return "digest";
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
        public DigestWorld create(Setup setup) {
            return InexactDigestWorld.orExact(setup);
        }

        @Override
        public boolean accepts(int player, Event.Kind kind, DirectBuffer payload) {
            return payload.capacity() < TaggedPayload.MIN_LENGTH || !TaggedPayload.mustBeRefused(payload);
        }
    };

    /** The effect that each command emits through {@code emitAtOnce}. */
    record CommandEffect(int author, int serial) {
        static boolean isIn(Event event) {
            return event.kind() == Event.Kind.COMMAND && event.payload().capacity() >= TaggedPayload.MIN_LENGTH;
        }

        static CommandEffect of(Event event) {
            return new CommandEffect(TaggedPayload.author(event.payload()), TaggedPayload.serial(event.payload()));
        }
    }

    /** The number of this match within the run, from 0. */
    final int match;

    /**
     * How many times the server had been restarted when it sequenced the last tick. A restarted server sequences some
     * tick numbers again, and the generation tells the two versions apart.
     */
    int generation;

    long digest;

    /** The digest before the last step. It is no part of the state. */
    long digestBefore;

    /** Incompressible, and changed by every tick, so that a snapshot of the wrong tick shows. */
    private final byte[] terrain;

    DigestWorld(Setup setup) {
        match = setup.parameters().getInt(0, ByteOrder.BIG_ENDIAN);
        terrain = new byte[setup.parameters().getInt(Integer.BYTES, ByteOrder.BIG_ENDIAN)];
        digest = setup.random().nextLong();
        new SplittableRandom(setup.seed()).nextBytes(terrain);
    }

    static byte[] parameters(int match, int terrainBytes) {
        return ByteBuffer.allocate(2 * Integer.BYTES)
                .putInt(match)
                .putInt(terrainBytes)
                .array();
    }

    /** The command that a restarted server sends first, to set the generation. Its length of one byte identifies it. */
    static byte[] generationCommand(int generation) {
        return new byte[] {(byte) generation};
    }

    static boolean isGenerationCommand(Event.Kind kind, DirectBuffer payload) {
        return kind == Event.Kind.COMMAND && payload.capacity() == 1;
    }

    /** A key for a tick that is unique, and increasing, across the matches and generations of a run. */
    long tickKey(long tick) {
        return ((long) generation << 56) + ((long) match << 48) + tick;
    }

    static long mix(long digest, long value) {
        return Long.rotateLeft((digest ^ value) * 0x9E3779B97F4A7C15L, 29);
    }

    @Override
    public void step(Tick tick) {
        digestBefore = digest;
        fold(tick.number());
        fold(tick.timeNs());
        for (Event event : tick.events()) {
            fold(event.kind().name().hashCode());
            fold(event.player());
            fold(event.timeNs());
            fold(event.payload());
            generation = isGenerationCommand(event.kind(), event.payload())
                    ? event.payload().getByte(0)
                    : generation;
            if (CommandEffect.isIn(event)) {
                tick.emitAtOnce(CommandEffect.of(event));
            }
        }
        for (int i = 0; i < tick.playerCount(); i++) {
            fold(tick.name(tick.player(i)).hashCode());
            fold(tick.held(tick.player(i)));
            fold(tick.isConnected(tick.player(i)) ? 1 : 0);
        }
        int place = tick.random().nextInt(terrain.length);
        fold(terrain[place]);
        terrain[place] = (byte) digest;
        if (tick.eventCount() > 0) {
            tick.emit(tickKey(tick.number()));
        }
    }

    @Override
    public void save(StateWriter out) {
        hash(out);
        out.putBytes("terrain", terrain, 0, terrain.length);
    }

    @Override
    public void load(StateReader in) {
        digest = in.getLong("digest");
        generation = in.getInt("generation");
        in.getBytes("terrain", terrain, 0, terrain.length);
    }

    @Override
    public void hash(StateWriter out) {
        out.putLong("digest", digest);
        out.putInt("generation", generation);
    }

    private void fold(DirectBuffer bytes) {
        fold(bytes.capacity());
        for (int i = 0; i < bytes.capacity(); i++) {
            fold(bytes.getByte(i));
        }
    }

    private void fold(long value) {
        digest = mix(digest, value);
    }
}
