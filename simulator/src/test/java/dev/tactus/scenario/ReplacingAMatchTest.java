package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.DEFAULTS;
import static dev.tactus.scenario.TextWorld.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.config.Settings;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Outcome;
import dev.tactus.match.Room;
import dev.tactus.match.ServerOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code Room.start} on a match that has not begun. */
class ReplacingAMatchTest {
    private static final Settings LOBBY = DEFAULTS.with(Settings.LOBBY_ENABLED, true);
    private static final ClientOptions ANN = ClientOptions.named("Ann");

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void nobodyHearsOfAnEndAndEveryCommandIsReportedAsLost(boolean lobby) {
        ServerFixture fixture =
                new ServerFixture(LOBBY.with(Settings.LOBBY_ENABLED, lobby).with(Settings.MIN_PLAYERS, 2));
        fixture.onEnd = () -> fixture.room.start(bytes("next"));
        ScenarioClient ann = fixture.dial(ANN);
        fixture.run(1000);
        long id = ann.send("early");
        // More than the sequencer takes, so that some wait ahead of the start.
        List<String> commands = ScenarioClient.numbered("storm ", 600);
        commands.forEach(command -> fixture.room.send(bytes(command)));
        fixture.run(500);

        fixture.room.start(bytes("forest"));
        fixture.room.start(bytes("desert"));
        fixture.room.send(bytes("kept"));
        fixture.run(2000);
        assertThat(fixture.room.phase()).isEqualTo(Room.Phase.WAITING);
        fixture.room.begin();
        fixture.assertAgree(ann);

        assertThat(ann.client.state().parameters).isEqualTo("desert");
        assertThat(fixture.log.results).isEmpty();
        assertThat(ann.log.results).isEmpty();
        assertThat(ann.outcomes).containsExactly(Map.entry(id, Outcome.REFUSED));
        assertThat(fixture.droppedCommands).isEqualTo(commands);
        assertThat(fixture.log.commands()).containsExactly("kept");
    }

    @Test
    void onlyALoadedWorldIsSetAside(@TempDir Path directory) {
        ServerOptions options =
                ServerOptions.of(LOBBY.with(Settings.SAVE_FILE, Optional.of(directory.resolve("world.save"))));
        ServerFixture first = new ServerFixture(options);
        first.room.start(bytes("forest"));
        first.room.start(bytes("desert"));
        first.room.begin();
        first.run(2000);
        first.server.close();
        assertThat(directory.resolve("world-2.save")).doesNotExist();

        ServerFixture second = first.restart(options);
        second.room.start(bytes("hills"));
        second.room.start(bytes("swamp"));
        second.run(2000);
        second.server.close();

        assertThat(second.lastTickOf(directory.resolve("world-2.save")))
                .isPositive()
                .isEqualTo(first.room.tick());
        assertThat(directory.resolve("world-3.save")).doesNotExist();
    }

    @Test
    void tryingParametersGivesTheCauseAndChangesNothing() {
        ServerFixture fixture = refusingTypos();
        ScenarioClient ann = fixture.enterLobby(ANN);

        fixture.room.checkParameters(bytes("desert"));
        assertThatThrownBy(() -> fixture.room.checkParameters(bytes("typo")))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("no such map");

        ann.client.setReady(true);
        fixture.assertAgree(ann);
        assertThat(ann.loaded).hasSize(1);
    }

    @Test
    void aBeginAfterAFailedStartDoesNotBeginTheOldMap() {
        ServerFixture fixture = refusingTypos();
        fixture.room.start(bytes("typo"));
        fixture.room.begin();
        assertThatThrownBy(() -> fixture.run(1000)).hasMessageContaining("no such map");
        fixture.room.begin();
        fixture.run(1000);
        assertThat(fixture.room.phase()).isEqualTo(Room.Phase.FAILED);

        fixture.room.start(bytes("desert"));
        fixture.room.begin();
        fixture.run(1000);
        assertThat(fixture.room.phase()).isEqualTo(Room.Phase.RUNNING);
    }

    private static ServerFixture refusingTypos() {
        ServerFixture fixture = new ServerFixture(LOBBY);
        fixture.rules.onCreate = setup -> {
            if (TextWorld.text(setup.parameters()).equals("typo")) {
                throw new IllegalStateException("no such map");
            }
        };
        return fixture;
    }
}
