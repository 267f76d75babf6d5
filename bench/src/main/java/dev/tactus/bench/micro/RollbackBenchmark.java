package dev.tactus.bench.micro;

import dev.tactus.arena.Arena;
import dev.tactus.arena.ArenaGame;
import dev.tactus.arena.InputWriter;
import dev.tactus.arena.Tile;
import dev.tactus.config.Settings;
import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.codec.JoinedEncoder;
import dev.tactus.internal.prediction.EffectDeduplicator;
import dev.tactus.internal.prediction.Predictor;
import dev.tactus.internal.replica.BundleListener;
import dev.tactus.internal.replica.EngineState;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.sequencer.Sequencer;
import dev.tactus.internal.wire.MatchTerms;
import dev.tactus.internal.wire.Protocol;
import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * A client's rollback of 8-player Arena: the confirmed state is copied, by its save and load, and stepped 10 ticks. All
 * players walk, and the local player also turns twice and fells a tree.
 */
@State(Scope.Thread)
public class RollbackBenchmark {
    private static final int PLAYERS = 8;
    private static final int TICKS = 10;

    private final InputWriter inputs = new InputWriter();
    private final List<Object> announced = new ArrayList<>();
    private final EffectDeduplicator effects = new EffectDeduplicator((effect, tick) -> announced.add(effect));
    private final DirectBuffer[] guesses = new DirectBuffer[TICKS];
    private final MatchTerms terms =
            new MatchTerms(1, 1, 60, 60, Settings.MAX_SEATS.defaultValue(), 0, 1, 1, new UnsafeBuffer(new byte[0]));
    private final Sequencer sequencer = new Sequencer(new Sequencer.Rules(PLAYERS, 16, 1024, 0, 1), 0);
    private final Replica<Arena> confirmed = new Replica<>(ArenaGame.INSTANCE, terms, 0);
    private final Predictor<Arena> predictor = new Predictor<>(ArenaGame.INSTANCE, terms, this::guess, effects);

    /** Lets the players join, and lays out the ticks that follow. */
    @Setup
    public void play() {
        UnsafeBuffer joined = new UnsafeBuffer(new byte[64]);
        for (int player = 0; player < PLAYERS; player++) {
            int length = new JoinedEncoder()
                    .wrap(joined, 0)
                    .lastInput(0)
                    .name("player " + player)
                    .putJoinData(new byte[0], 0, 0)
                    .limit();
            sequencer.event(player, EventType.JOINED, joined, length, 0);
            input(player, EventType.HELD, inputs.walk(player % 2 * 2 - 1, player % 3 - 1));
        }
        confirmed.step(close(), BundleListener.NONE);
        input(0, EventType.COMMAND, chopInReach(confirmed.simulation()));
        for (int i = 0; i < TICKS; i++) {
            if (i % 5 == 2) {
                input(0, EventType.HELD, inputs.walk(1, i / 5));
            }
            guesses[i] = close();
        }
    }

    /** What a client does when a bundle has contradicted its prediction. */
    @Benchmark
    public int rollback10() {
        predictor.rebuild(confirmed, confirmed.state().tick() + TICKS);
        effects.announce();
        return predictor.simulation().x(0);
    }

    /** Fails if the rollback stepped nothing, which would make its time meaningless. */
    @TearDown
    public void checkThatItPlayed() {
        if (announced.size() != 1
                || predictor.simulation().score(0) != 1
                || confirmed.simulation().score(0) != 0) {
            throw new IllegalStateException("The tree must fall once, and in the prediction alone: " + announced);
        }
    }

    private DirectBuffer guess(EngineState predicted) {
        return guesses[(int) (predicted.tick() - confirmed.state().tick())];
    }

    private DirectBuffer chopInReach(Arena arena) {
        for (int dy = -Arena.REACH_TILES; dy <= Arena.REACH_TILES; dy++) {
            for (int dx = -Arena.REACH_TILES; dx <= Arena.REACH_TILES; dx++) {
                int column = arena.x(0) / Arena.TILE_UNITS + dx;
                int row = arena.y(0) / Arena.TILE_UNITS + dy;
                if (arena.tile(column, row) == Tile.TREE) {
                    return inputs.chop(column, row);
                }
            }
        }
        throw new IllegalStateException("This seed has no tree within reach");
    }

    private void input(int player, EventType type, DirectBuffer payload) {
        sequencer.input(player, type, 0, Sequencer.NEXT_TICK, payload, 0);
    }

    private DirectBuffer close() {
        UnsafeBuffer bundle = new UnsafeBuffer(new byte[Protocol.BUNDLE_BYTES]);
        return new UnsafeBuffer(bundle, 0, sequencer.close(0, bundle));
    }
}
