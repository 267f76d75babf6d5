package dev.tactus.bench.micro;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.tuple;

import dev.tactus.bench.CollectingProgress;
import dev.tactus.bench.micro.MicroBench.BenchmarkMethod;
import dev.tactus.bench.micro.MicroBench.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openjdk.jmh.annotations.Benchmark;

class MicroBenchTest {
    @TempDir
    Path directory;

    private List<Row> compare(String baseline, Map<String, Double> timesNs) throws IOException {
        Path file = Files.writeString(directory.resolve("before.jsonl"), baseline);
        CollectingProgress<Row> out = new CollectingProgress<>();
        MicroBench.run(
                MicroBench.methods().stream()
                        .filter(s -> timesNs.containsKey(s.name()))
                        .toList(),
                method -> new JmhRunner.Result(timesNs.get(method.name()), 0, 0, false),
                new MicroBench.Options(true, Optional.of(file), 25),
                out);
        return out.rows;
    }

    @Test
    void theGuardFailsARowThatReallyAllocatesAndPassesOneWhereOnlyTheCipherDoes() {
        CollectingProgress<Row> out = new CollectingProgress<>();

        MicroBench.run(
                List.of(
                        BenchmarkMethod.guarded(KryoBenchmark.class, "kryoRoundTrip16"),
                        BenchmarkMethod.guarded(LinkBenchmark.class, "linkRoundTrip")),
                method -> JmhRunner.measure(method, new JmhRunner.Iterations(1, 3, 100)),
                new MicroBench.Options(true, Optional.empty(), 25),
                out);

        assertThat(out.rows.get(0).valid()).isFalse();
        assertThat(out.rows.get(0).problem()).startsWith("allocates");
        assertThat(out.rows.get(0).bytesPerOp()).isGreaterThan(100);
        assertThat(out.rows.get(1).problem()).isEmpty();
        assertThat(out.rows.get(1).cipherBytesPerOp()).isGreaterThan(100);
    }

    @Test
    void everyBenchmarkMethodHasARow() {
        List<BenchmarkMethod> methods = MicroBench.methods();

        assertThat(methods.stream()
                        .map(BenchmarkMethod::owner)
                        .distinct()
                        .flatMap(owner -> Arrays.stream(owner.getMethods()))
                        .filter(method -> method.isAnnotationPresent(Benchmark.class))
                        .map(method -> method.getName()))
                .containsExactlyInAnyOrderElementsOf(
                        methods.stream().map(BenchmarkMethod::name).toList());
    }

    @Test
    void onAMachineHalfAsFastOnlyARealSlowdownFails() throws IOException {
        String baseline = """
                {"event":"machine","cores":2}
                {"event":"result","name":"calibration","nsPerOp":100}

                {"event":"result","name":"inputEncode","nsPerOp":10,"valid":true}
                {"event":"result","name":"sequence16","nsPerOp":400}
                """;

        List<Row> rows = compare(
                baseline, Map.of("calibration", 200.0, "inputEncode", 20.0, "sequence16", 1200.0, "stateHash", 9e9));

        assertThat(rows)
                .extracting(Row::name, Row::slowdownPercent, Row::problem)
                .containsExactly(
                        tuple("calibration", null, ""),
                        tuple("inputEncode", 0.0, ""),
                        tuple("sequence16", 50.0, "50% slower than the baseline"),
                        tuple("stateHash", null, ""));
    }

    @Test
    void aBaselineThatCannotBeUsedIsRefusedWithTheCause() {
        Map.of(
                        "",
                        "needs the calibration row",
                        "{\"event\":\"result\",\"name\":\"inputEncode\",\"nsPerOp\":1}",
                        "needs the calibration row",
                        "{}\nname  ns/op",
                        "line 2",
                        "{\"nsPerOp\":\"fast\"}",
                        "line 1",
                        " ".repeat(2 << 20),
                        "larger than 1 MiB")
                .forEach((text, cause) -> assertThatIllegalArgumentException()
                        .isThrownBy(() -> compare(text, Map.of()))
                        .withMessageContaining(cause));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> MicroBaseline.read(directory.resolve("missing")))
                .withMessageContaining("no such file");
    }
}
