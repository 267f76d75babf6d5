package dev.tactus.scenario;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.server.extension.ServerExtension;
import dev.tactus.internal.server.room.HostedRoom;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simulate.SimulatedCluster;
import dev.tactus.internal.simulate.SimulatedCluster.ClusterMember;
import dev.tactus.match.Room;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random faults of servers, links and the store. {@code -Dfailover.seeds=N} runs more of them. */
class FailoverFaultsTest {
    private static final int SEEDS = Integer.getInteger("failover.seeds", 5);

    static LongStream seeds() {
        return LongStream.rangeClosed(1, SEEDS);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void oneFaultAtATimeLosesNothing(long seed) {
        Run run = new Run(seed, List.of());
        for (int i = 0; i < 5; i++) {
            run.fixture.run(run.injectFault() + 1500);
            run.fixture.awaitProtected();
        }

        run.fixture.assertNothingLost();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void overlappingFaultsUndoNoTickAndDoubleNoCommand(long seed) {
        FailoverFixture fixture = overlap(new Run(seed, List.of()));

        assertThat(fixture.forks).isEmpty();
        for (ScenarioClient player : fixture.players) {
            assertThat(player.log.commands()).doesNotHaveDuplicates();
            assertThat(player.log.desyncs).isEmpty();
        }
        fixture.awaitProtected();
    }

    @Test
    void theCheckCatchesAPrimaryThatSendsBeforeTheCommit() {
        ServerExtension bug = new ServerExtension() {
            @Override
            public void onTurn(HostedRoom room, long nowNs) {
                room.committer()
                        .confirm(room.match().tick(), room.match().log().appendPosition(), Long.MAX_VALUE, nowNs);
            }
        };

        assertThat(LongStream.rangeClosed(1, 40)
                        .anyMatch(seed ->
                                !overlap(new Run(seed, List.of(bug))).forks.isEmpty()))
                .isTrue();
    }

    @Test
    void theCheckCatchesATakeoverWithoutTheCompareAndSet() {
        assertThat(LongStream.rangeClosed(1, 40).anyMatch(seed -> {
                    Run run = new Run(seed, List.of());
                    run.cluster.store().skipComparisons();
                    return !overlap(run).forks.isEmpty();
                }))
                .isTrue();
    }

    private static FailoverFixture overlap(Run run) {
        for (int i = 0; i < 14; i++) {
            run.injectFault();
            run.fixture.run(run.random.nextInt(1200));
        }
        run.fixture.run(8000);
        return run.fixture;
    }

    /** A cluster with three players on different links. */
    private static final class Run {
        final SplittableRandom random;
        final FailoverFixture fixture;
        final SimulatedCluster<TextWorld> cluster;

        Run(long seed, List<ServerExtension> added) {
            random = new SplittableRandom(seed);
            fixture = new FailoverFixture(seed, ServerFixture.DEFAULTS, random.nextInt(4) == 0 ? 200_000 : 64, added);
            cluster = fixture.cluster;
            fixture.play("Ann");
            fixture.play("Bob", Room.MAIN, Conditions.roundTrip(ofMillis(4)));
            fixture.play(
                    "Cy",
                    Room.MAIN,
                    Conditions.roundTrip(ofMillis(120)).withLoss(0.05).withJitter(ofMillis(10)));
            cluster.store().setDelay(ofMillis(random.nextBoolean() ? 2 : 1 + random.nextInt(120)));
        }

        /** Starts a fault that ends by itself, and returns for how many milliseconds it lasts. */
        int injectFault() {
            List<ClusterMember<TextWorld>> members = cluster.members();
            if (members.isEmpty()) {
                return 0;
            }
            ClusterMember<TextWorld> any = members.get(random.nextInt(members.size()));
            ClusterMember<TextWorld> primary = cluster.primaryOf(Room.MAIN).orElse(any);
            ClusterMember<TextWorld> standby = cluster.standbyOf(Room.MAIN).orElse(any);
            ClusterMember<TextWorld> one = random.nextInt(3) == 0 ? standby : primary;
            ClusterMember<TextWorld> other = one.equals(primary) ? standby : primary;
            int millis = random.nextBoolean() ? 150 + random.nextInt(400) : random.nextInt(3500);
            Duration length = ofMillis(millis);
            one.session().loseAnswers(random.nextInt(4) == 0 ? 1 : 0);
            switch (random.nextInt(9)) {
                case 0 -> {
                    cluster.crash(one);
                    fixture.network.after(length, () -> cluster.restart(one));
                }
                case 1 -> one.machine().freeze(length);
                case 2 -> during(length, cut -> fixture.network.setCut(one.machine(), other.machine(), cut));
                case 3 -> during(length, cut -> fixture.network.setOneWayCut(one.machine(), other.machine(), cut));
                case 4 ->
                    during(length, cut -> {
                        fixture.network.setCut(one.machine(), other.machine(), cut);
                        one.session().setCut(cut);
                    });
                case 5 ->
                    during(length, cut -> {
                        one.machine().setCut(cut);
                        one.session().setCut(cut);
                    });
                case 6 -> during(length, cluster.store()::setDown);
                case 7 ->
                    during(
                            length,
                            bad -> one.machine()
                                    .set(FailoverFixture.LAN
                                            .withLoss(bad ? 0.3 : 0)
                                            .withReordering(bad ? 0.2 : 0, ofMillis(30))));
                default -> cluster.move(Room.MAIN, any);
            }
            return millis;
        }

        private void during(Duration length, Consumer<Boolean> fault) {
            fault.accept(true);
            fixture.network.after(length, () -> fault.accept(false));
        }
    }
}
