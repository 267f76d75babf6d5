package dev.tactus.scenario;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.match.ServerOptions;
import dev.tactus.match.Status;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A lone server that closes so that another can start in its place. */
class CloseForRestartTest {
    @TempDir
    Path directory;

    @Test
    void clientsWaitAndGoOnInTheSavedWorld() {
        ServerOptions options = ServerOptions.of(
                ServerFixture.DEFAULTS.with(Settings.SAVE_FILE, Optional.of(directory.resolve("world"))));
        ServerFixture first = new ServerFixture(options);
        first.join("Bob");
        ScenarioClient ann = first.join("Ann");
        ann.send("before");
        first.run(30);

        first.server.closeForRestart();
        first.run(3000);
        assertThat(ann.phase()).isEqualTo(Status.Phase.RECONNECTING);
        ServerFixture second = first.restart(options);
        second.await(() -> ann.loaded.size() == 2 && ann.isLive(), ofSeconds(5));
        ann.send("after");

        second.assertAgree(ann);
        assertThat(ann.client.player()).isEqualTo(1);
        assertThat(first.log.commands()).containsExactly("before");
        assertThat(second.log.commands()).containsExactly("after");
    }
}
