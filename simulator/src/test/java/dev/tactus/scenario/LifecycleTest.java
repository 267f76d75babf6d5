package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.CLEAN;
import static dev.tactus.scenario.ServerFixture.DEFAULTS;
import static dev.tactus.scenario.TextWorld.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.tactus.config.Settings;
import dev.tactus.game.Event.Kind;
import dev.tactus.game.Reason;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Member;
import dev.tactus.match.Outcome;
import dev.tactus.match.ServerOptions;
import dev.tactus.match.Status.Phase;
import dev.tactus.scenario.PeerLog.Seen;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LifecycleTest {
    @Test
    void theGameEndsAMatchAndTheHostStartsAnotherOnTheSameLinks() {
        ServerFixture fixture = new ServerFixture(ServerOptions.of(DEFAULTS).withParameters(bytes("desert")));
        ScenarioClient ann = fixture.join("Ann");
        ScenarioClient bob = fixture.join("Bob");
        bob.hold("north");

        ann.send("win for Ann");
        fixture.run(40);
        long late = bob.send("too late");
        fixture.run(5000);

        assertThat(List.of(fixture.log, ann.log, bob.log))
                .allSatisfy(log -> assertThat(log.results).containsExactly("win for Ann"));
        assertThat(bob.phase()).isEqualTo(Phase.ENDED);
        assertThat(bob.outcomes).containsEntry(late, Outcome.REFUSED);
        assertThat(bob.send("later still")).isEqualTo(Client.NOT_QUEUED);

        fixture.room.start(bytes("forest"));
        fixture.awaitLive(ann);
        ann.send("again");

        fixture.assertAgree(ann, bob);
        assertThat(bob.client.state().parameters).isEqualTo("forest");
        assertThat(bob.log.commands()).containsExactly("win for Ann", "again");
        assertThat(bob.log.held).containsEntry("Bob", "north");
        assertThat(fixture.server.count(Counter.RECONNECTS)).isZero();
    }

    @Test
    void theHostEndsAMatchWithAResultOrByStartingTheNext() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");

        fixture.room.start(bytes("second"));
        fixture.run(1000);
        fixture.room.end(bytes("time is up"));
        fixture.run(1000);

        assertThat(ann.log.results).containsExactly("", "time is up");
        assertThat(fixture.log.results).isEqualTo(ann.log.results);
    }

    @Test
    void aPauseOfThreeTimeoutsWithAJoinAndAReconnectionEndsOnOneTickForAll() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");
        ScenarioClient bob = fixture.join("Bob");

        fixture.room.pause();
        fixture.run(1000);
        long pausedAt = fixture.room.tick();
        ann.send("meanwhile");
        ScenarioClient cy = fixture.dial(ClientOptions.named("Cy"));
        bob.node.breakChannels();
        fixture.run(90_000);

        assertThat(fixture.room.tick()).isEqualTo(pausedAt);
        assertThat(List.of(ann, bob, cy)).extracting(ScenarioClient::phase).containsOnly(Phase.PAUSED);
        assertThat(fixture.log.commands()).isEmpty();
        assertThat(cy.client.name(bob.client.player())).as("before any tick").isEqualTo("Bob");
        assertThat(cy.client.name(-1)).isEmpty();
        fixture.room.resume();

        fixture.assertAgree(ann, bob, cy);
        assertThat(List.of(fixture.log, ann.log, bob.log, cy.log)).allSatisfy(log -> {
            assertThat(log.of(Kind.RESUMED)).extracting(Seen::tick).containsExactly(pausedAt + 1);
            assertThat(log.command("meanwhile").tick()).isEqualTo(pausedAt + 1);
            assertThat(log.of(Kind.LEFT)).isEmpty();
        });
        assertThat(fixture.room.tick() - pausedAt)
                .as("the paused time is not made up")
                .isBetween(178L, 182L);
    }

    @Test
    void aMatchWaitsForItsMinimumOfPlayersAndSpectatorsDoNotCount() {
        ServerFixture fixture = new ServerFixture(DEFAULTS.with(Settings.MIN_PLAYERS, 2));
        ScenarioClient ann = fixture.dial(ClientOptions.named("Ann"));
        ScenarioClient watcher = fixture.dial(ClientOptions.named("Watcher").asSpectator());
        fixture.run(45_000);
        assertThat(fixture.room.tick()).isZero();
        assertThat(List.of(ann, watcher)).extracting(ScenarioClient::phase).containsOnly(Phase.WAITING);

        ScenarioClient bob = fixture.join("Bob");

        fixture.assertAgree(ann, bob, watcher);
        assertThat(fixture.log.of(Kind.JOINED)).extracting(Seen::tick).containsExactly(1L, 1L);
    }

    @Test
    void aSpectatorSeesEverythingButHasNoSeatAndCannotSend() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient watcher =
                fixture.awaitLive(fixture.dial(ClientOptions.named("Watcher").asSpectator()));
        ScenarioClient ann = fixture.join("Ann");

        ann.send("hello");

        fixture.assertAgree(ann, watcher);
        assertThat(watcher.log.events).hasSize(2).isEqualTo(fixture.log.events);
        assertThat(fixture.room.members())
                .extracting(Member::name, Member::player)
                .containsExactlyInAnyOrder(tuple("Ann", 0), tuple("Watcher", Client.NO_PLAYER));
        assertThatIllegalStateException().isThrownBy(() -> watcher.send("me too"));
        assertThatIllegalStateException().isThrownBy(() -> watcher.hold("north"));
    }

    @Test
    void aPlayerWhoLeftGetsTheirSeatBackUnlessTheHostForgetsIt() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");
        ScenarioClient bob = fixture.join("Bob");
        ann.client.close();
        ScenarioClient cy = fixture.join("Cy");
        ScenarioClient annAgain =
                fixture.awaitLive(fixture.dial(ann.node.sameKeyNode(CLEAN), ClientOptions.named("Ann")));
        assertThat(List.of(cy, annAgain))
                .extracting(player -> player.client.player())
                .containsExactly(2, 0);

        annAgain.client.close();
        fixture.run(100);
        fixture.room.forget(0);
        fixture.room.forget(bob.client.player());
        ScenarioClient di = fixture.join("Di");

        fixture.assertAgree(bob, cy, di);
        assertThat(bob.log.of(Kind.FORGOTTEN)).extracting(Seen::player).containsExactly(0);
        assertThat(di.client.player()).isZero();
    }

    @Test
    void aClosingServerTellsItsClients() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann", CLEAN.withLoss(0.3));

        fixture.server.close();

        fixture.awaitRefusal(ann).assertClosed(Reason.SERVER_CLOSED);
        assertThat(fixture.network.server().channels()).isZero();
        assertThat(fixture.room.pause()).isFalse();
    }

    @Test
    void anExceptionInAClientsStepReachesItsCallerAndTheOthersPlayOn() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");
        ScenarioClient bob = fixture.join("Bob");
        IllegalStateException bug = new IllegalStateException("a bug in the game");

        bob.rules.onStep = tick -> {
            throw bug;
        };

        assertThatThrownBy(() -> fixture.run(100)).isSameAs(bug);
        bob.assertClosed(Reason.FAILED, "a bug in the game");
        fixture.assertAgree(ann);
        assertThat(ann.log.of(Kind.LEFT)).extracting(Seen::reason).containsExactly(Reason.FAILED);
    }

    @Test
    void anExceptionInTheServersStepReachesItsCallerOnceAndEndsTheMatch() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");
        IllegalStateException bug = new IllegalStateException("a bug in the game");

        fixture.rules.onStep = tick -> {
            throw bug;
        };

        assertThatThrownBy(() -> fixture.run(100)).isSameAs(bug);
        fixture.awaitRefusal(ann).assertClosed(Reason.FAILED);
        fixture.server.close();
    }

    @Test
    void aListenerMaySendAndClose() {
        ServerFixture fixture = new ServerFixture();
        List<Client<TextWorld>> self = new ArrayList<>();
        ClientListener<TextWorld> listener = new ClientListener<>() {
            @Override
            public void onEffect(Object effect, long tick) {
                self.get(0).send(bytes("farewell"));
                self.get(0).close();
            }
        };
        self.add(fixture.network.newClient(CLEAN).join(fixture.rules, ClientOptions.named("Ann"), listener));

        self.get(0).send(bytes("ring"));
        fixture.run(3000);

        assertThat(fixture.log.commands()).containsExactly("ring", "farewell");
        assertThat(fixture.log.of(Kind.LEFT)).extracting(Seen::reason).containsExactly(Reason.GOODBYE);
    }
}
