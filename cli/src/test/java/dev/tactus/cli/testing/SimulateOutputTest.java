package dev.tactus.cli.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.cli.output.Output;
import dev.tactus.internal.simulate.RunReport;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SimulateOutputTest {
    @Test
    void aFailureSaysHowToRepeatIt() {
        StringWriter text = new StringWriter();
        Output output = new Output(new PrintWriter(text), new PrintWriter(text), false, () -> {});

        SimulateCommand.print(new RunReport(42, 3, 60, 30, Map.of(), 0, "an input was lost"), false, output);

        assertThat(text.toString()).contains("Seed 42 failed: an input was lost", "tactus simulate --seed 42");
    }
}
