package dev.tactus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class SimulateCommandTest extends CommandFixture {
    @Test
    void theSummaryDoesNotDependOnTheThreads() throws IOException {
        JsonObject one = tactus("simulate --json --seed 7 --runs 3 --threads 1")
                .exitsWith(0)
                .event("summary");
        JsonObject three = tactus("simulate --json --seed 7 --runs 3 --threads 3")
                .exitsWith(0)
                .event("summary");

        assertThat(number(one, "runs")).isEqualTo(3);
        assertThat(number(one, "simulatedSeconds")).isGreaterThanOrEqualTo(90);
        assertThat(one.getAsJsonObject("faults").keySet()).contains("loss", "crash");
        assertThat(three.get("faults")).isEqualTo(one.get("faults"));
    }

    @Test
    void aSeedAloneIsOneRun() throws IOException {
        assertThat(tactus("simulate --seed 7").exitsWith(0).out()).contains("Seed 7: ", "1 run, ", "0 failures");
    }

    @Test
    void aKindSkipsTheSeedsOfOtherKinds() throws IOException {
        CommandRun run = tactus("simulate --json --kind invite --seed 10").exitsWith(0);

        assertThat(number(run.event("run"), "seed")).isEqualTo(16);
        assertThat(number(run.event("summary").getAsJsonObject("kinds"), "invite"))
                .isEqualTo(1);
    }

    @Test
    void anUnknownKindIsRefusedWithTheChoices() throws IOException {
        assertThat(tactus("simulate --kind lan").exitsWith(2).err()).contains("server, invite, migration, cluster");
    }

    @Test
    void aStoppedRunSummarisesWhatItDid() throws IOException {
        CommandRun run = tactus("simulate --json --runs 1000000").stop().exitsWith(0);

        assertThat(number(run.event("summary"), "runs")).isLessThan(1_000_000);
    }
}
