package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.DEFAULTS;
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

/** No single input, error or stall stops the match for everybody, and no client waits for ever. */
class StallTest {
    @ParameterizedTest
    @ValueSource(strings = {"enormous", "checked"})
    void whateverTheGamesChecksThrowRefusesOnlyThatInput(String poison) {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient eve = fixture.join("Eve");
        long id = eve.send(poison);
        eve.signal(poison);
        fixture.awaitRefusal(fixture.dial(ClientOptions.named("Mal").withJoinData(TextWorld.bytes(poison))))
                .assertClosed(Reason.NOT_ADMITTED);

        fixture.assertAgree(eve);
        assertThat(eve.outcomes).containsEntry(id, Outcome.REFUSED);
        assertThat(fixture.server.count(Counter.SIGNALS_REFUSED)).isPositive();
    }

    @Test
    void aProbeThatThrowsStopsNothing() {
        ServerFixture fixture = new ServerFixture(ServerOptions.of(DEFAULTS).withProbe(new TickProbe() {
            @Override
            public void onFirstSend(Room room, long tick, long scheduledNs) {
                throw new IllegalStateException("a bug in the probe");
            }
        }));

        fixture.assertAgree(fixture.join("Ann"));
    }

    @Test
    void aSimulationThatIsFarBehindInAPauseStillSavesAndLetsPlayersIn(@TempDir Path directory) {
        ServerFixture fixture = new ServerFixture(DEFAULTS.with(Settings.HASH_INTERVAL, 1));
        ScenarioClient ann = fixture.join("Ann");
        fixture.network.server().setSimulationDelay(ofSeconds(27));
        fixture.run(26_000);
        fixture.room.pause();
        fixture.network.server().setSimulationDelay(ofMillis(1));
        fixture.run(100);
        fixture.room.save(directory.resolve("world.save"));
        ScenarioClient bob = fixture.dial(ClientOptions.named("Bob"));
        fixture.run(2000);

        assertThat(fixture.savedTicks).containsExactly(fixture.room.tick());
        assertThat(bob.phase()).isEqualTo(Status.Phase.PAUSED);
        fixture.room.resume();
        fixture.run(1000);
        fixture.assertAgree(ann, bob);
    }

    @Test
    void aJoinerIsToldWhenTheSimulationDoesNotAnswer() {
        ServerFixture fixture = new ServerFixture();
        fixture.run(100);
        fixture.network.server().setSimulationDelay(ofSeconds(600));
        fixture.run(100);
        ScenarioClient ann = fixture.dial(ClientOptions.named("Ann"));

        assertThat(fixture.await(ann::isClosed, ofSeconds(40))).isGreaterThan(29_000);
        ann.assertClosed(Reason.ROOM_NOT_READY, "has not answered");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whoeverIsKickedDuringAnOutageStaysOut(boolean spectator) {
        ServerFixture fixture = new ServerFixture();
        ClientOptions options = ClientOptions.named("Eve");
        ScenarioClient eve = fixture.awaitLive(fixture.dial(spectator ? options.asSpectator() : options));
        eve.node.setCut(true);
        fixture.room.kick(fixture.room.members().get(0), "Out!");
        fixture.room.start(new byte[0]);
        fixture.run(3000);
        eve.node.setCut(false);

        fixture.await(eve::isClosed, ofSeconds(5));
        eve.assertClosed(Reason.KICKED, "Out!");
    }
}
