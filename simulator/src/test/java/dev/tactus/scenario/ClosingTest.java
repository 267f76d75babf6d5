package dev.tactus.scenario;

import static dev.tactus.scenario.Table.DEFAULTS;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.config.Settings;
import dev.tactus.match.Outcome;
import dev.tactus.match.ServerOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
        Table table = new Table(saving);
        table.run(100);
        table.network.server().setSimulationDelay(ofSeconds(300));
        table.run(100);
        for (String command : Player.numbered("command ", 50)) {
            table.room.send(World.bytes(command));
            table.run(2000);
        }
        table.server.close();

        assertThat(table.log.commands()).hasSize(50);
        assertThat(table.lastTickOf(save)).isEqualTo(table.room.tick());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void commandsThatNoTickHasCarriedYetGetLastTicks(boolean paused) {
        Table table = new Table(saving);
        Player ann = table.seat("Ann");
        if (paused) {
            table.room.pause();
            table.run(100);
        }
        long id = ann.send("Ann's last");
        table.run(30);
        List<String> commands = Player.numbered("command ", 1000);
        commands.forEach(command -> table.room.send(World.bytes(command)));
        table.server.close();

        assertThat(table.log.commands()).containsSubsequence(commands).contains("Ann's last");
        assertThat(table.lastTickOf(save)).isEqualTo(table.room.tick());
        table.refused(ann);
        assertThat(ann.outcomes).containsEntry(id, Outcome.APPLIED);
    }

    @Test
    void aResultJustBeforeTheCloseEndsTheMatch() {
        Table table = new Table(saving);
        table.run(500);
        table.room.end(World.bytes("over"));
        table.server.close();

        assertThat(table.restart(ServerOptions.of(saving)).room.tick()).isZero();
    }

    @Test
    void closingSaysSoIfTheLastTicksAreInNoFile() throws IOException {
        Files.createDirectory(save.resolveSibling("world.save.tmp"));
        Table table = new Table(saving);
        table.run(500);

        assertThatThrownBy(table.server::close)
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContainingAll("Room \"main\" was not saved in full", save.toString());
    }
}
