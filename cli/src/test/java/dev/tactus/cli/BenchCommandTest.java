package dev.tactus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A busy machine can make a row invalid, so these tests only require the exit status to agree with the rows. */
class BenchCommandTest extends CommandFixture {
    @Test
    void optionsReplaceTheValueInEveryRowAndTheRecordHasNoPassword() throws IOException {
        Run run = tactus("bench loss --json --quick --players 1 --rtt 4 --loss 1 --seconds 1 --set password=hunter2");

        assertThat(text(run.event("machine"), "command")).startsWith("tactus bench loss --json");
        List<JsonObject> rows = run.events("result");
        assertThat(rows).map(row -> text(row, "contender")).containsExactly("tactus", "aeron-reliable");
        assertThat(rows).allSatisfy(row -> assertThat(number(row, "rttMs")).isEqualTo(4));
        run.exitsWith(rows.get(0).get("valid").getAsBoolean() ? 0 : 1);
        assertThat(run.out()).doesNotContain("hunter2");
    }

    @Test
    void aJoinRowHasTheSizeThatWasAskedFor() throws IOException {
        Run run = tactus("bench join --json --quick --players 1 --size 64KiB --rtt 0 --loss 0 --rate 0");

        JsonObject row = run.event("result");

        assertThat(number(row, "stateBytes")).isEqualTo(64 << 10);
        run.exitsWith(row.get("valid").getAsBoolean() ? 0 : 1);
        assertThat(run.events("result")).hasSize(1);
    }

    @Test
    void aStoppedBenchmarkStillPrintsItsTable() throws IOException {
        Run run = tactus("bench latency --players 3 --set tick-rate=250").stop().exitsWith(0);

        assertThat(run.out()).contains("3 players, 250 ticks a second", "overhead p50");
    }
}
