package dev.tactus.scenario;

import static dev.tactus.scenario.Table.CLEAN;
import static dev.tactus.scenario.Table.DEFAULTS;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.game.Event;
import dev.tactus.game.Reason;
import dev.tactus.internal.simnet.Network;
import dev.tactus.internal.wire.Origin;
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
        Table table = new Table(new Network(seed), ServerOptions.of(DEFAULTS), 64, Origin.ZERO);
        Player ann = table.seat("Ann");
        ann.node.down().set(ann.node.down().conditions().withLoss(0.3));
        table.onEnd = () -> table.network.server().after(Duration.ZERO, table.server::close);

        // Several packets, so that the goodbye could get through before the last of them.
        for (int i = 0; i < 3; i++) {
            table.room.send(new byte[4000]);
        }
        table.room.end(World.bytes("over"));
        table.await(ann::isClosed, ofSeconds(2));

        assertThat(ann.log.results).containsExactly("over");
        ann.assertClosed(Reason.SERVER_CLOSED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"forbidden", "unreadable"})
    void joinDataThatTheGameRefusesOrChokesOnReachesNobody(String data) {
        Table table = new Table();
        Player ann = table.live(table.dial(ClientOptions.named("Ann").withJoinData(World.bytes("red"))));
        ClientOptions bad = ClientOptions.named("Bob").withJoinData(World.bytes(data));

        table.refused(table.dial(bad)).assertClosed(Reason.NOT_ADMITTED, "join data");

        table.assertAgree(ann, table.live(table.dial(bad.asSpectator())));
        assertThat(table.log.texts(Event.Kind.JOINED)).containsExactly("red");
    }

    @Test
    void callsAfterAStartAreMeantForTheNewMatchAndKeepTheirOrder() {
        Table table = new Table();
        Player ann = table.seat("Ann");

        table.room.send(World.bytes("to the first"));
        table.room.start(World.bytes("second"));
        table.room.send(World.bytes("to the second"));
        table.room.end(World.bytes("second is over"));
        table.room.start(World.bytes("third"));
        table.room.pause();
        table.run(2000);

        assertThat(table.log.results).containsExactly("", "second is over");
        assertThat(table.log.commands()).containsExactly("to the first", "to the second");
        assertThat(table.log.command("to the second").tick()).isOne();
        assertThat(table.log.of(Event.Kind.PAUSED)).singleElement().matches(pause -> pause.tick() == 1);
        assertThat(ann.client.state().parameters).isEqualTo("third");
        assertThat(ann.phase()).isEqualTo(Status.Phase.PAUSED);
    }

    @Test
    void aKickByMemberReachesOneSpectatorAndNotThePlayerWithTheSameKey() {
        Table table = new Table();
        Player ann = table.seat("Ann");
        Player annWatching = table.live(
                table.dial(ann.node.twin(CLEAN), ClientOptions.named("Eye").asSpectator()));
        Player bob = table.live(table.dial(ClientOptions.named("Bob").asSpectator()));

        table.room.kick(member(table, "Eye"), "No ghosting.");

        table.refused(annWatching).assertClosed(Reason.KICKED, "No ghosting.");
        table.assertAgree(ann, bob);
    }

    @Test
    void aKickByMemberSparesWhoeverHasTheSeatByThen() {
        Table table = new Table();
        Player ann = table.seat("Ann");
        Member gone = member(table, "Ann");
        ann.client.close();
        table.room.forget(gone.player());
        Player bob = table.seat("Bob");
        assertThat(bob.client.player()).isEqualTo(gone.player());

        table.room.kick(gone, "");

        table.assertAgree(bob);
    }

    private static Member member(Table table, String name) {
        return table.room.members().stream()
                .filter(member -> member.name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
