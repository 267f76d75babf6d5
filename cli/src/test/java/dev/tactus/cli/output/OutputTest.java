package dev.tactus.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class OutputTest {
    private static final String HOSTILE = "森\"\n\033[2J\u009b\u007f\u202e";

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private final PrintWriter outWriter = new PrintWriter(out);
    private final AtomicBoolean broken = new AtomicBoolean();
    private final Output output = new Output(outWriter, new PrintWriter(err), true, () -> broken.set(true));

    private record Row(
            double exact, double missing, @Nullable Integer absent) {}

    @Test
    void aPeersTextCannotSteerTheTerminal() {
        output.say(HOSTILE);
        output.problem(HOSTILE);

        String escaped = "森\"\\u000a\\u001b[2J\\u009b\\u007f\\u202e";
        assertThat(out.toString().lines()).containsExactly(escaped);
        assertThat(err.toString().lines()).containsExactly("tactus: " + escaped);
    }

    @Test
    void jsonEscapesThatTextAndKeepsItsValue() {
        output.useJson();
        output.say("for people only");
        output.event(JsonEvent.of("joined").with("name", HOSTILE), "for people only");

        assertThat(out.toString()).hasLineCount(1).doesNotContain("\033", "\u009b", "\u007f", "\u202e");
        assertThat(JsonParser.parseString(out.toString())
                        .getAsJsonObject()
                        .get("name")
                        .getAsString())
                .isEqualTo(HOSTILE);
    }

    @Test
    void aRowIsValidJsonWhateverItsNumbers() {
        assertThat(JsonEvent.of("result").withAll(new Row(1.0 / 3, Double.NaN, null)))
                .hasToString("{\"event\":\"result\",\"exact\":0.3333}");
    }

    @Test
    void columnsLineUpInAnyScript() {
        output.say(new TextTable("name", "n").row("森", 5).row("e\u0301", 100));

        assertThat(out.toString().lines()).containsExactly("name    n", "森      5", "e\u0301     100");
    }

    @Test
    void theProgressLineMakesWayForOutput() {
        output.stage("working");
        output.say("done");

        assertThat(err).hasToString("\rworking\033[K\r\033[K");
    }

    @Test
    void aServersLogDropsItsOldestLinesForAReaderThatStallsAndSaysHowMany() {
        CompletableFuture<Boolean> reads = new CompletableFuture<>();
        PrintWriter stalled = new PrintWriter(out) {
            @Override
            public void write(String text) {
                reads.join();
                super.write(text);
            }
        };
        Output log = new Output(stalled, new PrintWriter(err), false, () -> broken.set(true));
        log.useJson();
        log.neverBlock();
        int count = LineQueue.MAX_CHARS / 10;

        for (int i = 1; i <= count; i++) {
            log.event(JsonEvent.of("hash").with("tick", i));
        }
        reads.complete(true);
        log.finish();

        List<JsonObject> lines = out.toString()
                .lines()
                .map(line -> JsonParser.parseString(line).getAsJsonObject())
                .toList();
        long told = lines.stream()
                .filter(line -> line.has("lines"))
                .mapToLong(line -> line.get("lines").getAsLong())
                .sum();
        assertThat(told).isPositive().isEqualTo(log.droppedLines());
        assertThat(lines).filteredOn(line -> line.has("tick")).hasSize((int) (count - told));
        assertThat(lines.get(lines.size() - 1).get("tick").getAsInt()).isEqualTo(count);
        assertThat(err.toString()).contains(told + " lines");
    }

    @Test
    void aServersLogOutlivesAClosedPipe() {
        output.neverBlock();
        outWriter.close();

        output.say("unheard");
        output.finish();

        assertThat(broken).isFalse();
        assertThat(output.droppedLines()).isEqualTo(1);
    }

    @Test
    void aClosedPipeIsReported() {
        output.say("heard");
        assertThat(broken).isFalse();

        outWriter.close();
        output.say("unheard");

        assertThat(broken).isTrue();
    }
}
