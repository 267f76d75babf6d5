package dev.tactus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.tactus.config.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A busy machine can make a row invalid, so these tests only require the exit status to agree with the rows. */
class BenchCommandTest extends CommandFixture {
    @Test
    void optionsReplaceTheValueInEveryRowAndTheRecordHasNoPassword() throws IOException {
        CommandRun run = tactus(
                "bench loss --json --quick --players 1 --rtt 4 --loss 1 --seconds 1 --set relay.secret=hunter2 --set password=hunter2");

        assertThat(text(run.event("machine"), "command")).startsWith("tactus bench loss --json");
        List<JsonObject> rows = run.events("result");
        assertThat(rows).map(row -> text(row, "contender")).containsExactly("tactus", "aeron-reliable");
        assertThat(rows).allSatisfy(row -> assertThat(number(row, "rttMs")).isEqualTo(4));
        run.exitsWith(rows.get(0).get("valid").getAsBoolean() ? 0 : 1);
        assertThat(run.out()).doesNotContain("hunter2");
    }

    @Test
    void withFramesEachContenderGetsBothLoopsOnTheLinkThatWasAskedFor() throws IOException {
        CommandRun run =
                tactus("bench loss --json --quick --fps 30 --players 2 --rtt 20 --burst-loss 1 --burst-length 5"
                        + " --seconds 1");

        assertThat(text(run.event("machine"), "command")).contains("--fps 30");
        List<JsonObject> rows = run.events("result");
        assertThat(rows)
                .map(row -> text(row, "contender") + " " + text(row, "loop"))
                .containsExactly(
                        "tactus free-running",
                        "aeron-reliable free-running",
                        "tactus awaitFrame",
                        "aeron-reliable awaitFrame");
        assertThat(rows).allSatisfy(row -> {
            assertThat(number(row, "burstLengthMs")).isEqualTo(5);
            assertThat(row.getAsJsonObject("latencyMs").get("p50").getAsDouble())
                    .isGreaterThan(20);
        });
        boolean valid = rows.get(0).get("valid").getAsBoolean()
                && rows.get(2).get("valid").getAsBoolean();
        run.exitsWith(valid ? 0 : 1);
        assertThat(run.events("comparison"))
                .filteredOn(event -> text(event, "contender").equals("tactus"))
                .hasSize(valid ? 1 : 0);
    }

    @Test
    void tuneWithFramesTimesKeyPressesInBothLoops() throws IOException {
        CommandRun run = tactus("tune --json --quick --fps 30 --players 2 --tick-rates 30 --seconds 1 --max-cpu 100");

        assertThat(run.await("result", 2)).map(row -> text(row, "loop")).containsExactly("free-running", "awaitFrame");
        List<JsonObject> rows = run.events("result");
        assertThat(rows)
                .allSatisfy(row -> assertThat(
                                row.getAsJsonObject("latencyMs").get("p50").getAsDouble())
                        .isGreaterThan(50));
        run.exitsWith(rows.get(1).get("valid").getAsBoolean() ? 0 : 1);
    }

    @Test
    void aJoinRowHasTheSizeThatWasAskedFor() throws IOException {
        CommandRun run = tactus("bench join --json --quick --players 1 --size 64KiB --rtt 0 --loss 0 --rate 0");

        JsonObject row = run.event("result");

        assertThat(number(row, "stateBytes")).isEqualTo(64 << 10);
        run.exitsWith(row.get("valid").getAsBoolean() ? 0 : 1);
        assertThat(run.events("result")).hasSize(1);
    }

    @Test
    void severalRunsTakeContendersInTurnAndEndInMediansAndFiles() throws IOException {
        CommandRun run = tactus("bench latency --json --runs 2 --contenders udp:sleep,tcp --seconds 1 --warm-up 0.001"
                + " --set tick-rate=100 --html out/report.html --svg out --hgrm out");

        assertThat(run.await("written", 1 + 2 + 4)).hasSize(7);
        assertThat(run.events("run")).map(row -> text(row, "contender")).containsExactly("udp", "tcp", "udp", "tcp");
        assertThat(run.events("result")).map(row -> number(row, "runs")).containsExactly(2L, 2L);
        assertThat(directory.resolve("out/report.html")).content().contains("<svg", "tcp, sleep, background");
        assertThat(directory.resolve("out/latency-overheadUs.svg")).content().startsWith("<svg");
    }

    @Test
    void aReportThatCannotBeWrittenIsRefusedBeforeTheRun() throws IOException {
        Files.writeString(directory.resolve("taken"), "mine");

        assertThat(tactus("bench soak --hgrm taken").exitsWith(2).err()).contains("is a file, and not a directory");
        assertThat(directory.resolve("taken")).hasContent("mine");
    }

    @Test
    void tuneRecommendsLinesThatLoadAsSettings() throws IOException {
        CommandRun run = tactus("tune --json --quick --players 2 --tick-rates 10 --seconds 1 --rtt 10 --max-cpu 100");

        boolean valid = run.event("result").get("valid").getAsBoolean();
        run.exitsWith(valid ? 0 : 1);
        assertThat(run.events("recommendation")).hasSize(valid ? 1 : 0).allSatisfy(advice -> {
            List<String> lines = advice.getAsJsonArray("config").asList().stream()
                    .map(JsonElement::getAsString)
                    .toList();
            Settings settings = Settings.load(Files.write(directory.resolve("tuned.conf"), lines));
            assertThat(settings.get(Settings.TICK_RATE)).isEqualTo(10);
        });
    }

    @Test
    void aStoppedBenchmarkStillPrintsItsTable() throws IOException {
        CommandRun run =
                tactus("bench latency --players 3 --set tick-rate=250").stop().exitsWith(0);

        assertThat(run.out()).contains("3 players, 250 ticks a second", "overhead p50");
    }
}
