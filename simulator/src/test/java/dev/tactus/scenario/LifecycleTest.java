package dev.tactus.scenario;

import static dev.tactus.scenario.Table.CLEAN;
import static dev.tactus.scenario.Table.DEFAULTS;
import static dev.tactus.scenario.World.bytes;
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
import dev.tactus.scenario.Log.Seen;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LifecycleTest {
    @Test
    void theGameEndsAMatchAndTheHostStartsAnotherOnTheSameLinks() {
        Table table = new Table(ServerOptions.of(DEFAULTS).withParameters(bytes("desert")));
        Player ann = table.seat("Ann");
        Player bob = table.seat("Bob");
        bob.hold("north");

        ann.send("win for Ann");
        table.run(40);
        long late = bob.send("too late");
        table.run(5000);

        assertThat(List.of(table.log, ann.log, bob.log))
                .allSatisfy(log -> assertThat(log.results).containsExactly("win for Ann"));
        assertThat(bob.phase()).isEqualTo(Phase.ENDED);
        assertThat(bob.outcomes).containsEntry(late, Outcome.REFUSED);
        assertThat(bob.send("later still")).isEqualTo(Client.NOT_QUEUED);

        table.room.start(bytes("forest"));
        table.live(ann);
        ann.send("again");

        table.assertAgree(ann, bob);
        assertThat(bob.client.state().parameters).isEqualTo("forest");
        assertThat(bob.log.commands()).containsExactly("win for Ann", "again");
        assertThat(bob.log.held).containsEntry("Bob", "north");
        assertThat(table.server.count(Counter.RECONNECTS)).isZero();
    }

    @Test
    void theHostEndsAMatchWithAResultOrByStartingTheNext() {
        Table table = new Table();
        Player ann = table.seat("Ann");

        table.room.start(bytes("second"));
        table.run(1000);
        table.room.end(bytes("time is up"));
        table.run(1000);

        assertThat(ann.log.results).containsExactly("", "time is up");
        assertThat(table.log.results).isEqualTo(ann.log.results);
    }

    @Test
    void aPauseOfThreeTimeoutsWithAJoinAndAReconnectionEndsOnOneTickForAll() {
        Table table = new Table();
        Player ann = table.seat("Ann");
        Player bob = table.seat("Bob");

        table.room.pause();
        table.run(1000);
        long pausedAt = table.room.tick();
        ann.send("meanwhile");
        Player cy = table.dial(ClientOptions.named("Cy"));
        bob.node.changeAddress();
        table.run(90_000);

        assertThat(table.room.tick()).isEqualTo(pausedAt);
        assertThat(List.of(ann, bob, cy)).extracting(Player::phase).containsOnly(Phase.PAUSED);
        assertThat(table.log.commands()).isEmpty();
        assertThat(cy.client.name(bob.client.player())).as("before any tick").isEqualTo("Bob");
        assertThat(cy.client.name(-1)).isEmpty();
        table.room.resume();

        table.assertAgree(ann, bob, cy);
        assertThat(List.of(table.log, ann.log, bob.log, cy.log)).allSatisfy(log -> {
            assertThat(log.of(Kind.RESUMED)).extracting(Seen::tick).containsExactly(pausedAt + 1);
            assertThat(log.command("meanwhile").tick()).isEqualTo(pausedAt + 1);
            assertThat(log.of(Kind.LEFT)).isEmpty();
        });
        assertThat(table.room.tick() - pausedAt)
                .as("the paused time is not made up")
                .isBetween(178L, 182L);
    }

    @Test
    void aMatchWaitsForItsMinimumOfPlayersAndSpectatorsDoNotCount() {
        Table table = new Table(DEFAULTS.with(Settings.MIN_PLAYERS, 2));
        Player ann = table.dial(ClientOptions.named("Ann"));
        Player watcher = table.dial(ClientOptions.named("Watcher").asSpectator());
        table.run(45_000);
        assertThat(table.room.tick()).isZero();
        assertThat(List.of(ann, watcher)).extracting(Player::phase).containsOnly(Phase.WAITING);

        Player bob = table.seat("Bob");

        table.assertAgree(ann, bob, watcher);
        assertThat(table.log.of(Kind.JOINED)).extracting(Seen::tick).containsExactly(1L, 1L);
    }

    @Test
    void aSpectatorSeesEverythingButHasNoSeatAndCannotSend() {
        Table table = new Table();
        Player watcher = table.live(table.dial(ClientOptions.named("Watcher").asSpectator()));
        Player ann = table.seat("Ann");

        ann.send("hello");

        table.assertAgree(ann, watcher);
        assertThat(watcher.log.events).hasSize(2).isEqualTo(table.log.events);
        assertThat(table.room.members())
                .extracting(Member::name, Member::player)
                .containsExactlyInAnyOrder(tuple("Ann", 0), tuple("Watcher", Client.NO_PLAYER));
        assertThatIllegalStateException().isThrownBy(() -> watcher.send("me too"));
        assertThatIllegalStateException().isThrownBy(() -> watcher.hold("north"));
    }

    @Test
    void aPlayerWhoLeftGetsTheirSeatBackUnlessTheHostForgetsIt() {
        Table table = new Table();
        Player ann = table.seat("Ann");
        Player bob = table.seat("Bob");
        ann.client.close();
        Player cy = table.seat("Cy");
        Player annAgain = table.live(table.dial(ann.node.twin(CLEAN), ClientOptions.named("Ann")));
        assertThat(List.of(cy, annAgain))
                .extracting(player -> player.client.player())
                .containsExactly(2, 0);

        annAgain.client.close();
        table.run(100);
        table.room.forget(0);
        table.room.forget(bob.client.player());
        Player di = table.seat("Di");

        table.assertAgree(bob, cy, di);
        assertThat(bob.log.of(Kind.FORGOTTEN)).extracting(Seen::player).containsExactly(0);
        assertThat(di.client.player()).isZero();
    }

    @Test
    void aClosingServerTellsItsClients() {
        Table table = new Table();
        Player ann = table.seat("Ann", CLEAN.withLoss(0.3));

        table.server.close();

        table.refused(ann).assertClosed(Reason.SERVER_CLOSED);
        assertThat(table.network.server().channels()).isZero();
        assertThat(table.room.pause()).isFalse();
    }

    @Test
    void anExceptionInAClientsStepReachesItsCallerAndTheOthersPlayOn() {
        Table table = new Table();
        Player ann = table.seat("Ann");
        Player bob = table.seat("Bob");
        IllegalStateException bug = new IllegalStateException("a bug in the game");

        bob.rules.onStep = tick -> {
            throw bug;
        };

        assertThatThrownBy(() -> table.run(100)).isSameAs(bug);
        bob.assertClosed(Reason.FAILED, "a bug in the game");
        table.assertAgree(ann);
        assertThat(ann.log.of(Kind.LEFT)).extracting(Seen::reason).containsExactly(Reason.FAILED);
    }

    @Test
    void anExceptionInTheServersStepReachesItsCallerOnceAndEndsTheMatch() {
        Table table = new Table();
        Player ann = table.seat("Ann");
        IllegalStateException bug = new IllegalStateException("a bug in the game");

        table.rules.onStep = tick -> {
            throw bug;
        };

        assertThatThrownBy(() -> table.run(100)).isSameAs(bug);
        table.refused(ann).assertClosed(Reason.FAILED);
        table.server.close();
    }

    @Test
    void aListenerMaySendAndClose() {
        Table table = new Table();
        List<Client<World>> self = new ArrayList<>();
        ClientListener<World> listener = new ClientListener<>() {
            @Override
            public void onEffect(Object effect, long tick) {
                self.get(0).send(bytes("farewell"));
                self.get(0).close();
            }
        };
        self.add(table.network.newClient(CLEAN).join(table.rules, ClientOptions.named("Ann"), listener));

        self.get(0).send(bytes("ring"));
        table.run(3000);

        assertThat(table.log.commands()).containsExactly("ring", "farewell");
        assertThat(table.log.of(Kind.LEFT)).extracting(Seen::reason).containsExactly(Reason.GOODBYE);
    }
}
