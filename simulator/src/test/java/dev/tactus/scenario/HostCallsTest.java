package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.CLEAN;
import static dev.tactus.scenario.ServerFixture.DEFAULTS;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.game.Event;
import dev.tactus.game.Reason;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.internal.wire.CounterOrigin;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Member;
import dev.tactus.match.ServerOptions;
import dev.tactus.match.Status;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a host's own calls and checks can do to its players. */
class HostCallsTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void theEndReachesALossyClientWhenTheHostClosesAtOnce(int seed) {
        ServerFixture fixture =
                new ServerFixture(new SimulatedNetwork(seed), ServerOptions.of(DEFAULTS), 64, CounterOrigin.ZERO);
        ScenarioClient ann = fixture.join("Ann");
        ann.node.down().set(ann.node.down().conditions().withLoss(0.3));
        fixture.onEnd = () -> fixture.network.server().after(Duration.ZERO, fixture.server::close);

        // Fill several packets, so that the goodbye could overtake the last of them.
        for (int i = 0; i < 3; i++) {
            fixture.room.send(new byte[4000]);
        }
        fixture.room.end(TextWorld.bytes("over"));
        fixture.await(ann::isClosed, ofSeconds(2));

        assertThat(ann.log.results).containsExactly("over");
        ann.assertClosed(Reason.SERVER_CLOSED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"forbidden", "unreadable"})
    void joinDataThatTheGameRefusesOrChokesOnReachesNobody(String data) {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann =
                fixture.awaitLive(fixture.dial(ClientOptions.named("Ann").withJoinData(TextWorld.bytes("red"))));
        ClientOptions bad = ClientOptions.named("Bob").withJoinData(TextWorld.bytes(data));

        fixture.awaitRefusal(fixture.dial(bad)).assertClosed(Reason.NOT_ADMITTED, "join data");

        fixture.assertAgree(ann, fixture.awaitLive(fixture.dial(bad.asSpectator())));
        assertThat(fixture.log.texts(Event.Kind.JOINED)).containsExactly("red");
    }

    @Test
    void callsAfterAStartAreMeantForTheNewMatchAndKeepTheirOrder() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");

        fixture.room.send(TextWorld.bytes("to the first"));
        fixture.room.start(TextWorld.bytes("second"));
        fixture.room.send(TextWorld.bytes("to the second"));
        fixture.room.end(TextWorld.bytes("second is over"));
        fixture.room.start(TextWorld.bytes("third"));
        fixture.room.pause();
        fixture.run(2000);

        assertThat(fixture.log.results).containsExactly("", "second is over");
        assertThat(fixture.log.commands()).containsExactly("to the first", "to the second");
        assertThat(fixture.log.command("to the second").tick()).isOne();
        assertThat(fixture.log.of(Event.Kind.PAUSED)).singleElement().matches(pause -> pause.tick() == 1);
        assertThat(ann.client.state().parameters).isEqualTo("third");
        assertThat(ann.phase()).isEqualTo(Status.Phase.PAUSED);
    }

    @Test
    void aKickByMemberReachesOneSpectatorAndNotThePlayerWithTheSameKey() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");
        ScenarioClient annWatching = fixture.awaitLive(fixture.dial(
                ann.node.sameKeyNode(CLEAN), ClientOptions.named("Eye").asSpectator()));
        ScenarioClient bob =
                fixture.awaitLive(fixture.dial(ClientOptions.named("Bob").asSpectator()));

        fixture.room.kick(member(fixture, "Eye"), "No ghosting.");

        fixture.awaitRefusal(annWatching).assertClosed(Reason.KICKED, "No ghosting.");
        fixture.assertAgree(ann, bob);
    }

    @Test
    void aKickByMemberSparesWhoeverHasTheSeatByThen() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");
        Member gone = member(fixture, "Ann");
        ann.client.close();
        fixture.room.forget(gone.player());
        ScenarioClient bob = fixture.join("Bob");
        assertThat(bob.client.player()).isEqualTo(gone.player());

        fixture.room.kick(gone, "");

        fixture.assertAgree(bob);
    }

    private static Member member(ServerFixture fixture, String name) {
        return fixture.room.members().stream()
                .filter(member -> member.name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
