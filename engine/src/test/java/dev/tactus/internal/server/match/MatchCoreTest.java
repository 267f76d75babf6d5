package dev.tactus.internal.server.match;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Reason;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.replica.BundleListener;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.sequencer.Sequencer;
import dev.tactus.internal.server.log.BundleLog;
import dev.tactus.internal.server.log.SeatAssignment;
import dev.tactus.internal.server.simulation.HashQueue;
import dev.tactus.internal.state.StateBytes;
import dev.tactus.internal.wire.MatchTerms;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

class MatchCoreTest {
    private static final long PERIOD_NS = 20_000_000;
    private static final DirectBuffer NOTHING = new UnsafeBuffer(new byte[0]);
    private static final MatchTerms TERMS = new MatchTerms(1, 42, 50, 7, 8, 0, 1, 1, NOTHING);
    private static final Game<Digest> GAME = Game.of("digest", 1, setup -> new Digest());

    @Test
    void aSecondCoreGoesOnFromASnapshotAndTheLogWithTheSameBundles() {
        Host first = new Host(new Replica<>(GAME, TERMS, 0), Settings.defaults());
        first.play(1, 40);
        StateBytes snapshot = new StateBytes(1024, 1 << 20);
        first.replica.save(snapshot);
        Map<Integer, String> keysAtSnapshot = Map.copyOf(first.keys);
        BundleLog.Reader afterSnapshot = first.core.log().newReader();
        first.play(2, 30);
        first.core.setTickRate(100);
        first.play(3, 28);

        Replica<Digest> loaded = Replica.load(GAME, TERMS, Arrays.copyOf(snapshot.array(), snapshot.size()));
        Map<Integer, String> keys = new TreeMap<>(keysAtSnapshot);
        for (DirectBuffer bundle = afterSnapshot.nextBundle(); bundle != null; bundle = afterSnapshot.nextBundle()) {
            step(loaded, bundle, afterSnapshot, keys);
        }
        Host second = new Host(loaded, Settings.defaults());
        second.keys.putAll(keys);
        second.nowNs = first.nowNs;
        // Tick 98 is a checked one, and no bundle has carried its hash yet.
        second.hashes.add(98, loaded.hash(), false);

        assertThat(second.keys).isEqualTo(first.keys).isNotEqualTo(keysAtSnapshot);
        List<String> expected = first.play(4, 200);
        assertThat(second.play(4, 200)).isEqualTo(expected).hasSize(200).anyMatch(bundle -> bundle.length() > 40);
        assertThat(second.replica.hash()).isEqualTo(first.replica.hash());
        assertThat(second.keys).isEqualTo(first.keys);
    }

    @Test
    void aMatchGoesThroughItsStates() {
        Host host = new Host(new Replica<>(GAME, TERMS, 0), Settings.defaults().with(Settings.MIN_PLAYERS, 1));
        MatchCore core = host.core;
        assertThat(core.advance(0)).isEqualTo(MatchCore.NEVER);
        assertThat(core.state()).isEqualTo(MatchState.LOBBY);

        core.players().join(new SeatAssignment(0, "key", "", false), "Ann", NOTHING, 0);
        assertThat(core.advance(0)).isEqualTo(PERIOD_NS);
        core.setPaused(true);
        host.closeTick();
        assertThat(core.state()).isEqualTo(MatchState.PAUSED);
        assertThat(core.advance(host.nowNs)).isEqualTo(MatchCore.NEVER);

        core.offerResult(NOTHING, host.nowNs);
        assertThat(core.state()).isEqualTo(MatchState.ENDING);
        host.closeTick();
        host.closeTick();
        assertThat(core.state()).isEqualTo(MatchState.ENDED);
        assertThat(host.replica.state().isClosed()).isTrue();
        core.stop();
        assertThat(core.state()).as("an ended match stays so").isEqualTo(MatchState.ENDED);
    }

    @Test
    void readersSeeNeitherABundleNorItsKeysBeforeTheCommit() {
        MatchCore core = new Host(new Replica<>(GAME, TERMS, 0), Settings.defaults()).core;
        BundleLog.Reader reader = core.log().newReader();
        SeatAssignment ann = new SeatAssignment(0, "key", "", false);
        core.advance(0);
        core.closeTick();
        long afterFirst = core.log().appendPosition();
        core.players().join(ann, "Ann", NOTHING, 0);
        core.closeTick();

        assertThat(reader.nextBundle()).isNull();
        core.log().commit(afterFirst);
        assertThat(reader.nextBundle()).isNotNull();
        assertThat(reader.nextAssignment()).isNull();
        assertThat(reader.nextBundle()).isNull();
        core.log().commit(core.log().appendPosition());
        assertThat(reader.nextBundle()).isNotNull();
        assertThat(reader.nextAssignment()).isEqualTo(ann);
    }

    private static void step(
            Replica<Digest> replica, DirectBuffer bundle, BundleLog.Reader log, Map<Integer, String> keys) {
        replica.step(bundle, BundleListener.NONE);
        for (SeatAssignment seat = log.nextAssignment(); seat != null; seat = log.nextAssignment()) {
            keys.put(seat.player(), seat.fingerprint());
        }
    }

    /** A core, and a replica that follows its log at once. */
    private static final class Host {
        final HashQueue hashes = new HashQueue(16);
        final Map<Integer, String> keys = new TreeMap<>();
        final Replica<Digest> replica;
        final MatchCore core;
        final BundleLog.Reader reader;
        long nowNs;

        Host(Replica<Digest> replica, Settings settings) {
            this.replica = replica;
            core = new MatchCore(
                    TERMS, settings, replica.state(), 0, (rate, timeNs) -> timeNs, new BundleLog(1 << 20, 0), hashes);
            reader = core.log().newReader();
        }

        /** Closes ticks with seeded joins, inputs and leaves, and returns the bundles. */
        List<String> play(long seed, int ticks) {
            SplittableRandom random = new SplittableRandom(seed);
            List<String> bundles = new ArrayList<>();
            for (int i = 0; i < ticks; i++) {
                int player = random.nextInt(TERMS.maxSeats());
                DirectBuffer payload = new UnsafeBuffer(("input " + random.nextInt()).getBytes(UTF_8));
                if (random.nextInt(6) == 0) {
                    core.players().leave(player, Reason.GOODBYE, nowNs);
                } else if (random.nextInt(6) == 0) {
                    core.players().clear(player, nowNs);
                } else {
                    core.players()
                            .join(
                                    new SeatAssignment(player, "key " + random.nextInt(), "", false),
                                    "Ann",
                                    NOTHING,
                                    nowNs);
                    core.players()
                            .input(
                                    player,
                                    random.nextBoolean() ? EventType.HELD : EventType.COMMAND,
                                    nowNs,
                                    Sequencer.NEXT_TICK,
                                    payload,
                                    nowNs);
                }
                bundles.add(closeTick());
            }
            return bundles;
        }

        String closeTick() {
            nowNs = core.advance(nowNs);
            core.closeTick();
            core.log().commit(core.log().appendPosition());
            DirectBuffer bundle = Objects.requireNonNull(reader.nextBundle());
            step(replica, bundle, reader, keys);
            if (replica.isChecked()) {
                hashes.add(
                        replica.state().tick(), replica.hash(), replica.state().isFinished());
            }
            byte[] bytes = new byte[bundle.capacity()];
            bundle.getBytes(0, bytes);
            return HexFormat.of().formatHex(bytes);
        }
    }

    private static final class Digest implements Simulation {
        private long value;

        @Override
        public void step(Tick tick) {
            for (Event event : tick.events()) {
                value = 31 * value
                        + event.player()
                        + event.timeNs()
                        + event.payload().capacity()
                        + tick.random().nextLong();
            }
        }

        @Override
        public void save(StateWriter out) {
            out.putLong("value", value);
        }

        @Override
        public void load(StateReader in) {
            value = in.getLong("value");
        }
    }
}
