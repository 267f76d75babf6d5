package dev.tactus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class ConfigCommandTest extends CommandFixture {
    @Test
    void theFileYieldsToTheEnvironmentAndBothToSet() throws IOException {
        Files.writeString(directory.resolve("tactus.conf"), "tick-rate = 20\nport = 1000\nmax-players = 2");
        environment.put("TACTUS_PORT", "2000");
        environment.put("TACTUS_MAX_PLAYERS", "3");

        JsonObject config =
                tactus("config --json --set max-players=4").exitsWith(0).event("config");

        assertThat(config.get("values").toString())
                .contains(
                        "\"tick-rate\":20,",
                        "\"port\":2000,",
                        "\"max-players\":4,",
                        "\"seed\":null,",
                        "\"room.on-demand\":false,",
                        "\"idle\":\"sleep\"");
        assertThat(config.get("origins").toString())
                .contains(
                        "tactus.conf:1\"",
                        "\"port\":\"TACTUS_PORT\"",
                        "\"max-players\":\"--set\"",
                        "\"idle\":\"default\"");
    }

    @Test
    void aNamedFileReplacesTheUsualOne() throws IOException {
        Files.writeString(directory.resolve("tactus.conf"), "port = 1000");
        Files.writeString(directory.resolve("other.conf"), "game.map-size = 1MiB");

        assertThat(tactus("config --config other.conf").exitsWith(0).out())
                .containsPattern("port +7777 +default")
                .containsPattern("game.map-size +1MiB +.*other.conf:1");
    }

    @Test
    void commonOptionsCountOnBothSidesOfTheCommand() throws IOException {
        CommandRun run = tactus("--json --set port=1 config --set seed=-9007199254740993")
                .exitsWith(0);

        assertThat(run.event("config").get("values").toString()).contains("\"port\":1,", "\"seed\":-9007199254740993,");
    }

    @Test
    void passwordsAndSecretsAreNeverPrinted() throws IOException {
        environment.put("TACTUS_PASSWORD", "hunter2");
        environment.put("TACTUS_RELAY_SECRET", "hunter2");
        environment.put("TACTUS_CLUSTER_ETCD_USER", "me");
        environment.put("TACTUS_CLUSTER_ETCD_PASSWORD", "hunter2");

        assertThat(tactus("config").exitsWith(0).out()).contains("(hidden)").doesNotContain("hunter2");
        assertThat(tactus("config --json").exitsWith(0).out())
                .contains("(hidden)")
                .doesNotContain("hunter2");
    }
}
