package dev.tactus.scenario;

import static dev.tactus.scenario.TextWorld.bytes;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.game.Event;
import dev.tactus.game.Reason;
import dev.tactus.internal.simulate.SimulatedCluster.ClusterMember;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Room;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the host and the players do at the very moment at which a room changes its server. */
class FailoverTimingTest {
    private final FailoverFixture fixture = new FailoverFixture(ServerFixture.DEFAULTS);
    private final ScenarioClient ann = fixture.play("Ann");

    /** The move waits for its snapshot, and so stops the ticks just after one that the listener has yet to hear of. */
    private static void move(FailoverFixture cluster) {
        cluster.primary().machine().setSlowWorkDelay(ofMillis(300));
        cluster.cluster.move(Room.MAIN, cluster.standby());
        cluster.run(2000);
    }

    /** Cuts a server off from the store and the other servers, but not from the players. */
    private void isolate(ClusterMember<TextWorld> member) {
        member.session().setCut(true);
        fixture.cluster.members().stream()
                .filter(other -> !other.equals(member))
                .forEach(other -> fixture.network.setCut(member.machine(), other.machine(), true));
    }

    @Test
    void aHostThatAnswersEveryTickLosesNoCommandInAMove() {
        long first = fixture.room().tick() + 5;
        fixture.reaction = (room, tick) -> {
            if (tick >= first) {
                room.send(bytes("host " + tick));
            }
        };

        move(fixture);

        List<String> answers = ann.log.commands().stream()
                .filter(command -> command.startsWith("host"))
                .toList();
        assertThat(fixture.takeovers).hasSize(1);
        assertThat(fixture.droppedCommands).isEmpty();
        assertThat(answers)
                .hasSizeGreaterThan(100)
                .isEqualTo(LongStream.range(first, first + answers.size())
                        .mapToObj(tick -> "host " + tick)
                        .toList());
    }

    @Test
    void aHostThatEndsTheMatchOnTheLastTickBeforeAMoveGetsItsResult() {
        FailoverFixture rehearsal = new FailoverFixture(ServerFixture.DEFAULTS);
        rehearsal.play("Ann");
        move(rehearsal);
        fixture.reaction = (room, tick) -> {
            if (tick == rehearsal.takeovers.get(0)) {
                room.end(bytes("time"));
            }
        };

        move(fixture);

        assertThat(fixture.takeovers).hasSize(1);
        assertThat(fixture.results).containsExactly("time");
        assertThat(ann.log.results).containsExactly("time");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 8, 25})
    void aHostThatEndsTheMatchJustBeforeItsServerDiesGetsItsResult(int afterMs) {
        long last = fixture.room().tick() + 10;
        ClusterMember<TextWorld> primary = fixture.primary();
        fixture.reaction = (room, tick) -> {
            if (tick == last) {
                room.end(bytes("time"));
                fixture.network.after(ofMillis(afterMs), () -> fixture.cluster.crash(primary));
            }
        };

        fixture.run(2000);

        assertThat(fixture.results).containsExactly("time");
        assertThat(ann.log.results).containsExactly("time");
    }

    @Test
    void aServerThatClosesHandsOverTheCommandsThatWaitForATick() {
        long tick = fixture.room().tick();
        Room room = fixture.room();
        fixture.await(() -> room.tick() > tick, 1);
        room.send(bytes("last"));
        fixture.run(2);

        fixture.cluster.close(fixture.primary());
        fixture.run(1000);

        assertThat(ann.log.commands()).containsOnlyOnce("last");
    }

    @Test
    void thePlayersOfAPausedMatchLeaveAPrimaryThatOnlyTheyCanReach() {
        fixture.room().pause();
        fixture.run(500);

        isolate(fixture.primary());
        fixture.run(1000);
        long tick = ann.client.confirmedTick();
        fixture.room().resume();
        fixture.run(500);

        assertThat(ann.client.confirmedTick()).isGreaterThan(tick);
        fixture.assertNothingLost();
    }

    @Test
    void aSupersededPrimaryTakesNobodyBackIntoAnEarlierMatch() {
        isolate(fixture.primary());
        fixture.run(1500);
        fixture.awaitProtected();
        fixture.room().start(bytes("second"));
        fixture.run(1000);

        for (boolean cut : List.of(true, false)) {
            fixture.network.setCut(ann.node, fixture.primary().machine(), cut);
            fixture.network.setCut(ann.node, fixture.standby().machine(), cut);
            fixture.run(6000);
        }

        assertThat(ann.loaded).extracting(world -> world.parameters).containsExactly("", "second");
        assertThat(ann.isLive()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {-300, -1, 15, 30, 45})
    void aPlayerWhoLeavesAsThePrimaryDiesLosesNoCommand(int deathMs) {
        ScenarioClient bob = fixture.dial(ClientOptions.named("Bob"), ServerFixture.CLEAN);
        fixture.await(bob::isLive, 5);
        ClusterMember<TextWorld> primary = fixture.primary();
        fixture.network.after(ofMillis(300 + deathMs), () -> fixture.cluster.crash(primary));
        fixture.run(300);

        bob.send("farewell");
        bob.client.close();
        fixture.run(2000);

        assertThat(ann.log.commands()).containsOnlyOnce("farewell");
        bob.assertClosed(Reason.GOODBYE);
    }

    @Test
    void aPlayerWhoLeavesASoundClusterWaitsOnlyForItsLastCommand() {
        ScenarioClient bob = fixture.dial(ClientOptions.named("Bob"), ServerFixture.CLEAN);
        fixture.await(bob::isLive, 5);
        long startNs = fixture.network.elapsedNs();

        bob.send("farewell");
        bob.client.close();

        assertThat(fixture.network.elapsedNs() - startNs).isLessThan(200 * ServerFixture.MS);
        fixture.run(200);
        assertThat(ann.log.commands()).containsOnlyOnce("farewell");
        assertThat(ann.log.of(Event.Kind.LEFT)).hasSize(1);
    }
}
