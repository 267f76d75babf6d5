package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.DEFAULTS;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tactus.config.Settings;
import dev.tactus.internal.offline.OfflineMatch;
import dev.tactus.match.Offline;
import dev.tactus.match.Outcome;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Closing a server loses nothing, or says what was lost. */
class ClosingTest {
    private Settings saving;
    private Path save;

    @BeforeEach
    void nameFiles(@TempDir Path directory) {
        save = directory.resolve("world.save");
        saving = DEFAULTS.with(Settings.SAVE_FILE, Optional.of(save)).with(Settings.HASH_INTERVAL, 1);
    }

    @Test
    void aSimulationThatIsMinutesBehindCatchesUpBeforeTheLastSave() {
        ServerFixture fixture = new ServerFixture(saving);
        fixture.run(100);
        fixture.network.server().setSimulationDelay(ofSeconds(300));
        fixture.run(100);
        for (String command : ScenarioClient.numbered("command ", 50)) {
            fixture.room.send(TextWorld.bytes(command));
            fixture.run(2000);
        }
        fixture.server.close();

        assertThat(fixture.log.commands()).hasSize(50);
        assertThat(fixture.lastTickOf(save)).isEqualTo(fixture.room.tick());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void commandsThatNoTickHasCarriedYetGetLastTicks(boolean paused) {
        ServerFixture fixture = new ServerFixture(saving);
        ScenarioClient ann = fixture.join("Ann");
        if (paused) {
            fixture.room.pause();
            fixture.run(100);
        }
        long id = ann.send("Ann's last");
        fixture.run(30);
        List<String> commands = ScenarioClient.numbered("command ", 1000);
        commands.forEach(command -> fixture.room.send(TextWorld.bytes(command)));
        fixture.server.close();

        assertThat(fixture.log.commands()).containsSubsequence(commands).contains("Ann's last");
        assertThat(fixture.lastTickOf(save)).isEqualTo(fixture.room.tick());
        fixture.awaitRefusal(ann);
        assertThat(ann.outcomes).containsEntry(id, Outcome.APPLIED);
    }

    @Test
    void aResultJustBeforeTheCloseEndsTheMatch() {
        ServerFixture fixture = new ServerFixture(saving);
        fixture.run(500);
        fixture.room.end(TextWorld.bytes("over"));
        fixture.server.close();

        assertThat(fixture.restart(ServerOptions.of(saving)).room.tick()).isZero();
    }

    @Test
    void aListenerThatClosesTheServerOnAFailureStillGetsTheLastGoodTickSaved() {
        TextWorld.Rules rules = new TextWorld.Rules();
        rules.onStep = tick -> assertThat(tick.number()).isLessThan(100);
        List<Offline<TextWorld>> match = new ArrayList<>();
        long[] nowNs = {0};
        match.add(new OfflineMatch<>(
                rules,
                ServerOptions.of(saving),
                new ServerListener<>() {
                    @Override
                    public void onFailure(Room room, Throwable cause, Optional<Path> replay) {
                        match.get(0).server().close();
                    }
                },
                () -> nowNs[0],
                ns -> {}));
        for (; nowNs[0] < 3_000_000_000L; nowNs[0] += 10_000_000) {
            match.get(0).server().poll();
        }

        assertThat(new ServerFixture().lastTickOf(save)).isEqualTo(99);
    }

    @Test
    void aMatchThatIsMadeAsItsRoomClosesWritesNothingAfterwards() {
        MultiRoomFixture rooms = new MultiRoomFixture(saving);
        rooms.join("Ann", "red");
        rooms.room("red").end(new byte[0]);
        rooms.fixture.run(500);
        rooms.fixture.network.server().setSimulationDelay(ofMillis(100));
        rooms.room("red").start(new byte[0]);
        rooms.fixture.run(20);
        rooms.close("red");
        rooms.fixture.run(1000);

        assertThat(save.resolveSibling("world.save.rooms/red/world.save.journal"))
                .doesNotExist();
        rooms.server.close();
    }

    @Test
    void closingSaysWhichTicksAreLostIfTheGameIsStillInsideAStep() {
        TextWorld.Rules rules = new TextWorld.Rules();
        long[] nowNs = {0};
        Server<TextWorld> server = new OfflineMatch<>(
                        rules, ServerOptions.of(saving), new ServerListener<TextWorld>() {}, () -> nowNs[0], ns -> {})
                .server();
        List<Throwable> thrown = new ArrayList<>();
        rules.onStep = tick -> {
            if (tick.number() == 100) {
                thrown.add(catchThrowable(server::close));
            }
        };
        for (; nowNs[0] < 3_000_000_000L; nowNs[0] += 10_000_000) {
            server.poll();
        }

        assertThat(thrown).singleElement().asString().contains("was not saved in full", "since tick 99", "are lost");
        assertThat(new ServerFixture(saving).room.tick()).isBetween(69L, 99L);
    }

    @Test
    void closingSaysSoIfTheLastTicksAreInNoFile() throws IOException {
        Files.createDirectory(save.resolveSibling("world.save.tmp"));
        ServerFixture fixture = new ServerFixture(saving);
        fixture.run(500);

        assertThatThrownBy(fixture.server::close)
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContainingAll("Room \"main\" was not saved in full", save.toString());
    }
}
