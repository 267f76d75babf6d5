package dev.tactus.internal.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.sun.management.ThreadMXBean;
import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.game.State;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import dev.tactus.internal.graph.StateCopier;
import dev.tactus.internal.state.StateBytes;
import dev.tactus.internal.state.StateHasher;
import dev.tactus.internal.state.StoredState;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.ServerOptions;
import dev.tactus.testing.DeterminismCheck;
import dev.tactus.testing.SimulatedLink;
import dev.tactus.testing.SimulatedMatch;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class GeneratedStateTest {
    private static final Game<Realm> GAME = Game.of("realm", 1, setup -> new Realm());
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    @State
    static final class Mixed implements Simulation {
        int generated;
        TreeSet<String> names;
        byte[][] maps;
        transient int byHand;

        @Override
        public void step(Tick tick) {}

        @Override
        public void save(StateWriter out) {
            Simulation.super.save(out);
            out.putInt("byHand", byHand);
        }

        @Override
        public void load(StateReader in) {
            Simulation.super.load(in);
            byHand = in.getInt("byHand");
        }
    }

    @Test
    void randomGraphsSurviveASnapshotAFileAndACopy() {
        for (int seed = 0; seed < 20; seed++) {
            Random random = new Random(seed);
            Realm original = new Realm();
            Realm copy = new Realm();
            StateCopier copier = new StateCopier(1);
            StateHasher usedHasher = new StateHasher();
            for (int round = 0; round < 15; round++) {
                original.change(random, random.nextInt(8));
                copier.copy(original, copy);
                usedHasher.reset();
                original.hash(usedHasher);
                byte[] snapshot = States.snapshot(original);
                Realm expected = States.load(snapshot, new Realm());
                expected.change(new Random(round), 3);

                for (Realm twin :
                        List.of(copy, States.load(snapshot, new Realm()), States.throughFile(original, new Realm()))) {
                    assertThat(States.hash(twin)).as("seed %d", seed).isEqualTo(usedHasher.hash());
                    assertThat(twin.rebuiltCount).isEqualTo(original.units.size());
                    twin.change(new Random(round), 3);
                    assertThat(States.hash(twin)).as("seed %d, stepped", seed).isEqualTo(States.hash(expected));
                }
                assertThat(States.snapshot(original)).isEqualTo(snapshot);
                original.change(new Random(round), 3);
                assertThat(States.hash(original)).isEqualTo(States.hash(expected));
            }
        }
    }

    @Test
    void aWriterThatIsReusedGivesTheBytesOfAFileEvenAfterItHasFailed() {
        Random random = new Random(5);
        Realm realm = new Realm();
        StateBytes reused = new StateBytes(0, 1 << 20);
        for (int round = 0; round < 100; round++) {
            realm.change(random, random.nextInt(3));
            if (round % 10 == 9) {
                realm.units.add(1, new Realm.Unit(-1) {});
                assertThatIllegalStateException().isThrownBy(() -> realm.save(reused));
                assertThatIllegalStateException().isThrownBy(() -> realm.save(reused));
                realm.units.remove(1);
            }
            StoredState file = new StoredState(0, 1 << 20);
            realm.save(file);
            reused.reset(1 << 20);
            realm.save(reused);

            assertThat(Arrays.copyOf(reused.array(), reused.size()))
                    .isEqualTo(
                            Arrays.copyOf(file.values().array(), file.values().size()));
        }
    }

    @Test
    void everyNanHashesAlikeAndIsSavedAsItIs() {
        Realm one = realm(1);
        Realm other = realm(1);
        one.units.get(0).speed = Float.NaN;
        other.units.get(0).speed = Float.intBitsToFloat(0xFFC0_0001);

        assertThat(States.hash(one)).isEqualTo(States.hash(other));
        assertThat(States.snapshot(one)).isNotEqualTo(States.snapshot(other));
    }

    @Test
    void aLoadAndACopyBringBackEveryField() {
        Realm original = realm(3);
        Realm copy = new Realm();
        new StateCopier(1).copy(original, copy);

        for (Realm twin : List.of(copy, States.load(States.snapshot(original), new Realm()))) {
            assertThat(twin)
                    .usingRecursiveComparison()
                    .ignoringFieldsMatchingRegexes(".*rebuiltCount")
                    .isEqualTo(original);
        }
    }

    @Test
    void aChainOfAHundredThousandNeedsNoStack() {
        Realm original = new Realm();
        for (int id = 0; id < 100_000; id++) {
            Realm.Unit unit = new Realm.Unit(id);
            unit.target = original.box.content;
            original.box.content = unit;
        }
        Realm copy = new Realm();
        new StateCopier(1).copy(States.load(States.snapshot(original), new Realm()), copy);

        assertThat(States.hash(copy)).isEqualTo(States.hash(original));
        copy.box.content.target.target.gold++;
        assertThat(States.differences(copy, original))
                .containsExactly("box.content.target.target.gold: 1 here, 0 on the server");
    }

    @Test
    void recordsThatNestTooDeepAreRefusedWithTheCure() {
        Realm realm = new Realm();
        Realm.Order order = Realm.Plain.IDLE;
        for (int i = 0; i < 201; i++) {
            order = new Realm.Then(order, null);
        }
        realm.queue.add(order);

        assertThatIllegalStateException()
                .isThrownBy(() -> States.hash(realm))
                .withMessageContaining("Make Then a class");
    }

    @Test
    void aReportNamesAnEntityByItsPlace() {
        Realm server = new Realm();
        for (int id = 0; id < 6; id++) {
            server.units.add(new Realm.Unit(id));
        }
        server.units.get(0).target = server.units.get(3);
        server.units.get(3).target = server.units.get(4);
        Realm here = States.load(States.snapshot(server), new Realm());
        here.units.get(3).target = here.units.get(5);
        here.units.get(3).mood = Realm.Mood.ANGRY;
        here.floats[2] = 1;

        assertThat(States.differences(here, server))
                .containsExactly(
                        "floats[2]: 1.0 here, 0.0 on the server",
                        "units[3].mood: ANGRY here, null on the server",
                        "units[3].target: units[5] here, units[4] on the server");
    }

    @Test
    void aSharedContainerStaysSharedAndAConstantIsNeverWrittenTo() {
        int[] constant = {7};
        Realm original = realm(1);
        original.reserve = original.units;
        original.units.get(0).path = new int[] {1};
        Realm copy = new Realm();
        StateCopier copier = new StateCopier(1);
        copier.copy(original, copy);
        copy.units.get(0).path = constant;
        copier.copy(original, copy);

        assertThat(constant).containsExactly(7);
        assertThat(List.of(copy, States.throughFile(original, new Realm())))
                .allMatch(twin -> twin.reserve == twin.units && twin.units != original.units);
    }

    @Test
    void savingHashingAndCopyingTheSameEntitiesAllocateNothing() {
        Realm original = realm(2);
        original.ranked.clear();
        Realm copy = new Realm();
        StateCopier copier = new StateCopier(1);
        StateBytes bytes = new StateBytes(0, 1 << 20);
        StateHasher hasher = new StateHasher();
        long least = Long.MAX_VALUE;
        for (int i = 0; i < 300; i++) {
            long before = allocatedBytes();
            original.units.get(0).gold++;
            bytes.reset(1 << 20);
            original.save(bytes);
            original.hash(hasher);
            copier.copy(original, copy);
            least = Math.min(least, allocatedBytes() - before);
        }

        // All that is left is the TreeSet's iterator, once for each of four walks, until the JIT removes it.
        assertThat(least).isLessThanOrEqualTo(4 * 32);
    }

    @Test
    void aDamagedSnapshotCannotAskForMemoryOutOfProportion() {
        byte[] good = States.snapshot(realm(4));
        int refused = 0;
        for (int at = 0; at < good.length - Integer.BYTES; at++) {
            for (int count : new int[] {Integer.MAX_VALUE, 5_000_000, -5}) {
                byte[] bad = good.clone();
                ByteBuffer.wrap(bad).order(ByteOrder.LITTLE_ENDIAN).putInt(at, count);
                long before = allocatedBytes();
                try {
                    States.load(bad, new Realm());
                } catch (RuntimeException e) {
                    refused++;
                }
                assertThat(allocatedBytes() - before).isLessThan(4_000_000);
            }
        }
        assertThat(refused).isGreaterThan(good.length);
    }

    @Test
    void aSmallSnapshotCannotMakeAHashRunWithoutEnd() {
        Mixed mixed = new Mixed();
        mixed.maps = new byte[100_000][];
        Arrays.fill(mixed.maps, new byte[1 << 20]);
        Mixed loaded = States.load(States.snapshot(mixed), new Mixed());

        assertThatIllegalStateException().isThrownBy(() -> States.hash(loaded)).withMessageContaining("share that");
    }

    @Test
    void aGameMayAddFieldsOfItsOwn() {
        Mixed original = new Mixed();
        original.generated = 1;
        original.byHand = 2;
        Mixed copy = new Mixed();
        new StateCopier(1).copy(original, copy);

        assertThat(List.of(copy, States.throughFile(original, new Mixed())))
                .allMatch(twin -> twin.generated == 1 && twin.byHand == 2);
    }

    @Test
    void whatOnlyShowsAtRunTimeIsRefusedWithTheCure() {
        Realm anonymous = new Realm();
        anonymous.units.add(new Realm.Unit(1) {});
        Mixed sorted = new Mixed();
        sorted.names = new TreeSet<>(Comparator.reverseOrder());

        assertThatIllegalStateException()
                .isThrownBy(() -> States.hash(anonymous))
                .withMessageContaining("named class");
        assertThatIllegalStateException().isThrownBy(() -> States.hash(sorted)).withMessageContaining("Comparator");
        assertThatIllegalStateException()
                .isThrownBy(() -> States.hash(tick -> {}))
                .withMessageContaining("@State");
    }

    @Test
    void theDeterminismCheckFindsNothing() {
        assertThat(DeterminismCheck.of(() -> GAME).withTicks(60).run().problems())
                .isEmpty();
    }

    @Test
    void predictingPlayersAndALateJoinerStayInSync() {
        SimulatedLink link = SimulatedLink.roundTrip(Duration.ofMillis(80)).withLoss(0.05);
        Settings predicting = Settings.defaults().with(Settings.PREDICTION_ENABLED, true);
        try (var match = SimulatedMatch.host(GAME, ServerOptions.of(Settings.defaults()), 7)) {
            for (String name : List.of("Ann", "Bob")) {
                match.setAutoplay(match.join(ClientOptions.named(name).withSettings(predicting), link), true);
                match.run(Duration.ofSeconds(2));
            }
            match.assertInSync();
        }
    }

    private static Realm realm(long seed) {
        Realm realm = new Realm();
        realm.change(new Random(seed), 6);
        return realm;
    }

    private static long allocatedBytes() {
        return THREADS.getCurrentThreadAllocatedBytes();
    }
}
