package dev.tactus.bench.micro;

import dev.tactus.arena.Arena;
import dev.tactus.arena.ArenaGame;
import dev.tactus.config.Settings;
import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.codec.JoinedEncoder;
import dev.tactus.internal.replica.BundleListener;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.sequencer.Sequencer;
import dev.tactus.internal.wire.MatchTerms;
import dev.tactus.internal.wire.Protocol;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The engine's own work on a tick with 16 players: ordering their inputs, reading the bundle, and hashing. */
@State(Scope.Thread)
public class LockstepBenchmarks {
    private static final int SEATS = Settings.MAX_SEATS.defaultValue();
    private static final long TICK_NS = 1_000_000_000 / 60;

    private final SampleInput[] inputs = SampleInput.sixteen();
    private final UnsafeBuffer out = new UnsafeBuffer(new byte[Protocol.BUNDLE_BYTES]);
    private final Sequencer sequencer = new Sequencer(
            new Sequencer.Rules(
                    SEATS,
                    Settings.INPUT_MAX_PER_TICK.defaultValue(),
                    Settings.INPUT_MAX_BYTES_PER_TICK.defaultValue(),
                    0,
                    60),
            0);
    private Replica<Reader> reader;
    private Replica<Arena> arena;
    private DirectBuffer bundle;
    private long closeNs;

    /** Seats the players in both games, and keeps a bundle of their inputs. */
    @Setup
    public void join() {
        MatchTerms terms =
                new MatchTerms(1, 1, 60, 60, SEATS, 0, Long.MAX_VALUE, Long.MAX_VALUE, new UnsafeBuffer(new byte[0]));
        reader = new Replica<>(Game.of("reader", 1, setup -> new Reader()), terms, 0);
        arena = new Replica<>(ArenaGame.INSTANCE, terms, 0);
        for (SampleInput input : inputs) {
            JoinedEncoder joined = new JoinedEncoder().wrap(out, 0).lastInput(0).name("player " + input.player());
            int length = joined.putJoinData(new byte[0], 0, 0).limit();
            sequencer.event(input.player(), EventType.JOINED, out, length, closeNs);
        }
        DirectBuffer joins = new UnsafeBuffer(out, 0, sequencer.close(closeNs, out));
        reader.step(joins, BundleListener.NONE);
        arena.step(joins, BundleListener.NONE);
        bundle = new UnsafeBuffer(out, 0, sequence16());
        reader.step(bundle, BundleListener.NONE);
        if (reader.tick().eventCount() != inputs.length) {
            throw new IllegalStateException("The bundle has " + reader.tick().eventCount() + " inputs");
        }
    }

    /** Queues 16 inputs, orders them by time and encodes their bundle. */
    @Benchmark
    public int sequence16() {
        closeNs += TICK_NS;
        for (SampleInput input : inputs) {
            long timeNs = closeNs - input.age() * Protocol.AGE_UNIT_NS;
            sequencer.input(input.player(), input.type(), timeNs, Sequencer.NEXT_TICK, input.payload(), closeNs);
        }
        return sequencer.close(closeNs, out);
    }

    /** Checks that bundle, applies it to the engine's state, and lets a game read each event. */
    @Benchmark
    public long bundleDecode16() {
        reader.step(bundle, BundleListener.NONE);
        return reader.simulation().sum;
    }

    /** Hashes Arena and the engine's state. */
    @Benchmark
    public long stateHash() {
        return arena.hash();
    }

    private static final class Reader implements Simulation {
        long sum;

        @Override
        public void step(Tick tick) {
            for (Event event : tick.events()) {
                sum += event.player() + event.timeNs() + event.payload().capacity();
            }
        }

        @Override
        public void save(StateWriter state) {
            state.putLong("sum", sum);
        }

        @Override
        public void load(StateReader state) {
            sum = state.getLong("sum");
        }
    }
}
