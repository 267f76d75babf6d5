package dev.tactus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsageTest extends CommandFixture {
    static Stream<String> subcommands() {
        return CommandTree.all().stream()
                .skip(1)
                .map(command -> command.qualifiedName().substring("tactus ".length()));
    }

    @ParameterizedTest
    @MethodSource("subcommands")
    void everyCommandHasHelpAndTheCommonOptions(String command) throws IOException {
        assertThat(tactus(command + " --help").exitsWith(0).out())
                .contains("tactus " + command, "--config", "--set", "--json");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "'' | Name a command: demo, serve",
                "bench | Name a command: latency",
                "dmeo | There is no command \"dmeo\"",
                "demo --player 3 | Did you mean --players?",
                "serve --port 1 | Did you mean --set port=VALUE?",
                "demo 3 | \"3\" was not expected",
                "demo --players 0 | from 1 to 1024",
                "demo --players 2.5 | a whole number",
                "demo --seconds NaN | it takes seconds",
                "demo --seconds -1 | it takes seconds",
                "serve --seconds 1,5 | it takes seconds",
                "serve --set tick-rate=60.5 | --set: tick-rate must be a whole number",
                "serve --set tick-rate | --set takes KEY=VALUE",
                "serve --config missing.conf | missing.conf: there is no such file",
                "bots | --connect",
                "bots --connect 127.0.0.1:99999 | 99999",
                "bots --connect 127.0.0.1:{port} --count 2 --set client.key-file=k | Use --identity",
                "link --listen 0 --to 127.0.0.1:{port} --loss 101 | from 0 to 100",
                "link --listen 0 --to 127.0.0.1:{port} --rate 1MB | such as 256kbit",
                "link --listen {port} --to 127.0.0.1:{port} | to itself",
                "link --listen 0 --to 127.0.0.1:{port} --burst-length 40 | needs --burst-loss",
                "link --listen 0 --to 127.0.0.1:{port} --burst-loss 3 --burst-length 0 | from 1 to 10000",
                "bench loss --burst-loss 0.0001 | over an hour apart",
                "bench latency --fps 0 | from 1 to 1000",
                "bench loss --fps 60 --players 1 | at least 2 players",
                "simulate --runs 0 | a whole number",
                "bench join --size lots | a size from",
                "bench micro --baseline missing.json | missing.json"
            })
    void badUsageGetsOneLineAndStatusTwo(String line, String expected) throws IOException {
        try (SilentPort silent = SilentPort.open()) {
            CommandRun run =
                    tactus(line.replace("{port}", String.valueOf(silent.socket().getLocalPort())));

            assertThat(run.failure(2)).contains(expected);
            assertThat(run.out()).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "config --password hunter2",
                "config --password=hunter2",
                "config --set password hunter2",
                "config password=hunter2",
                "config relay.secret=hunter2",
                "config --set relay.secret:hunter2",
                "config --set relay.secret=my hunter2",
                "config --config --set=relay.secret=hunter2",
                "config --set password:hunter2",
                "config --set password=my hunter2",
                "config --set pasword=hunter2",
                "config --config --set=password=hunter2"
            })
    void aMisplacedPasswordIsNotRepeated(String line) throws IOException {
        assertThat(tactus(line).failure(2)).doesNotContain("hunter2");
    }

    @Test
    void anArgumentCannotSteerTheTerminal() throws IOException {
        assertThat(tactus("demo", "\033[2J").failure(2)).contains("\\u001b[2J");
    }
}
