package dev.tactus.internal.simulate;

import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Setup;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.SplittableRandom;
import org.agrona.DirectBuffer;

/** The game of a trial: it folds all that a tick shows into one number, so that any difference lasts. */
final class DigestWorld implements Simulation {
    static final Game<DigestWorld> GAME = new Game<>() {
        @Override
        public String id() {
            return "ledger";
        }

        @Override
        public int version() {
            return 1;
        }

        @Override
        public DigestWorld create(Setup setup) {
            return new DigestWorld(setup);
        }

        @Override
        public boolean accepts(int player, Event.Kind kind, DirectBuffer payload) {
            return payload.capacity() < TaggedPayload.MIN_LENGTH || !TaggedPayload.mustBeRefused(payload);
        }
    };

    /** The effect of a command, which is emitted at once. */
    record CommandEffect(int author, int serial) {
        static boolean isIn(Event event) {
            return event.kind() == Event.Kind.COMMAND && event.payload().capacity() >= TaggedPayload.MIN_LENGTH;
        }

        static CommandEffect of(Event event) {
            return new CommandEffect(TaggedPayload.author(event.payload()), TaggedPayload.serial(event.payload()));
        }
    }

    /** Counts the matches of a trial, from 0. */
    final int match;

    /** How often the server had been restarted when it sequenced the last tick. It tells two histories apart. */
    int epoch;

    long digest;

    /** Incompressible, and changed by every tick, so that a snapshot of the wrong tick shows. */
    private final byte[] terrain;

    private DigestWorld(Setup setup) {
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

    /** The command with which a restarted server opens its first tick. It is shorter than any other. */
    static byte[] epochCommand(int epoch) {
        return new byte[] {(byte) epoch};
    }

    static boolean isEpochCommand(Event event) {
        return event.kind() == Event.Kind.COMMAND && event.payload().capacity() == 1;
    }

    /** Orders the ticks of all matches and histories of a trial. */
    long tickKey(long tick) {
        return ((long) epoch << 56) + ((long) match << 48) + tick;
    }

    static long mix(long digest, long value) {
        return Long.rotateLeft((digest ^ value) * 0x9E3779B97F4A7C15L, 29);
    }

    @Override
    public void step(Tick tick) {
        fold(tick.number());
        fold(tick.timeNs());
        for (Event event : tick.events()) {
            fold(event.kind().name().hashCode());
            fold(event.player());
            fold(event.timeNs());
            fold(event.payload());
            epoch = isEpochCommand(event) ? event.payload().getByte(0) : epoch;
            if (CommandEffect.isIn(event)) {
                tick.emitAtOnce(CommandEffect.of(event));
            }
        }
        for (int i = 0; i < tick.playerCount(); i++) {
            fold(tick.name(tick.player(i)).hashCode());
            fold(tick.held(tick.player(i)));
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
        epoch = in.getInt("era");
        in.getBytes("terrain", terrain, 0, terrain.length);
    }

    @Override
    public void hash(StateWriter out) {
        out.putLong("digest", digest);
        out.putInt("era", epoch);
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
