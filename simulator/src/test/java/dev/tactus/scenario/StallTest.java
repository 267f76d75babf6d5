package dev.tactus.scenario;

import static dev.tactus.scenario.Table.DEFAULTS;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Outcome;
import dev.tactus.match.Room;
import dev.tactus.match.ServerOptions;
import dev.tactus.match.Status;
import dev.tactus.match.TickProbe;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No one input, error or stall stops everybody, and nobody waits for ever. */
class StallTest {
    @ParameterizedTest
    @ValueSource(strings = {"enormous", "checked"})
    void whateverTheGamesChecksThrowRefusesOnlyThatInput(String poison) {
        Table table = new Table();
        Player eve = table.seat("Eve");
        long id = eve.send(poison);
        eve.signal(poison);
        table.refused(table.dial(ClientOptions.named("Mal").withJoinData(World.bytes(poison))))
                .assertClosed(Reason.NOT_ADMITTED);

        table.assertAgree(eve);
        assertThat(eve.outcomes).containsEntry(id, Outcome.REFUSED);
        assertThat(table.server.count(Counter.SIGNALS_REFUSED)).isPositive();
    }

    @Test
    void aProbeThatThrowsStopsNothing() {
        Table table = new Table(ServerOptions.of(DEFAULTS).withProbe(new TickProbe() {
            @Override
            public void onFirstSend(Room room, long tick, long scheduledNs) {
                throw new IllegalStateException("a bug in the probe");
            }
        }));

        table.assertAgree(table.seat("Ann"));
    }

    @Test
    void aSimulationThatIsFarBehindInAPauseStillSavesAndLetsPlayersIn(@TempDir Path directory) {
        Table table = new Table(DEFAULTS.with(Settings.HASH_INTERVAL, 1));
        Player ann = table.seat("Ann");
        table.network.server().setSimulationDelay(ofSeconds(27));
        table.run(26_000);
        table.room.pause();
        table.network.server().setSimulationDelay(ofMillis(1));
        table.run(100);
        table.room.save(directory.resolve("world.save"));
        Player bob = table.dial(ClientOptions.named("Bob"));
        table.run(2000);

        assertThat(table.savedTicks).containsExactly(table.room.tick());
        assertThat(bob.phase()).isEqualTo(Status.Phase.PAUSED);
        table.room.resume();
        table.run(1000);
        table.assertAgree(ann, bob);
    }

    @Test
    void aJoinerIsToldWhenTheSimulationDoesNotAnswer() {
        Table table = new Table();
        table.run(100);
        table.network.server().setSimulationDelay(ofSeconds(600));
        table.run(100);
        Player ann = table.dial(ClientOptions.named("Ann"));

        assertThat(table.await(ann::isClosed, ofSeconds(40))).isGreaterThan(29_000);
        ann.assertClosed(Reason.ROOM_NOT_READY, "has not answered");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whoeverIsKickedDuringAnOutageStaysOut(boolean spectator) {
        Table table = new Table();
        ClientOptions options = ClientOptions.named("Eve");
        Player eve = table.live(table.dial(spectator ? options.asSpectator() : options));
        eve.node.setCut(true);
        table.room.kick(table.room.members().get(0), "Out!");
        table.room.start(new byte[0]);
        table.run(3000);
        eve.node.setCut(false);

        table.await(eve::isClosed, ofSeconds(5));
        eve.assertClosed(Reason.KICKED, "Out!");
    }
}
