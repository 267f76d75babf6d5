package dev.tactus.cli;

import static java.util.Objects.requireNonNullElse;

import dev.tactus.bench.latency.LatencyBench;
import dev.tactus.bench.latency.LatencyBench.Options;
import dev.tactus.bench.latency.LatencyBench.Row;
import dev.tactus.cli.output.Table;
import dev.tactus.cli.output.Text;
import dev.tactus.config.Settings;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "latency", description = "Input latency on loopback, beside a bare UDP relay.")
final class BenchLatency extends Benchmark<Row> {
    @Option(names = "--players", paramLabel = "N", converter = Units.Count.class, description = "Players in the match.")
    private @Nullable Integer players;

    @Option(
            names = "--seconds",
            paramLabel = "S",
            converter = Units.Seconds.class,
            description = "Measured time for each row.")
    private @Nullable Duration seconds;

    @Override
    Plan<Row> plan(Settings settings, Invocation invocation) {
        Options usual = quick ? Options.quick() : Options.full();
        Options options = new Options(
                tickRate(settings, usual.tickRate()),
                requireNonNullElse(players, usual.players()),
                usual.warmUp(),
                requireNonNullElse(seconds, usual.duration()),
                settings.get(Settings.SEED).orElse(usual.seed()));
        return new Plan<>(
                Text.count(options.players(), "player") + ", " + options.tickRate()
                        + " ticks a second. Times are in microseconds.",
                progress -> LatencyBench.run(options, progress));
    }

    @Override
    Table table(List<Row> rows) {
        Table table = new Table(
                "contender", "idle", "threading", "latency p50", "p99", "overhead p50", "p99", "p99.9", "CPU", "valid");
        for (Row row : rows) {
            table.row(
                    row.contender(),
                    row.idle(),
                    row.threading(),
                    Text.decimal(row.latencyUs().p50(), 0),
                    Text.decimal(row.latencyUs().p99(), 0),
                    Text.decimal(row.overheadUs().p50(), 1),
                    Text.decimal(row.overheadUs().p99(), 1),
                    Text.decimal(row.overheadUs().p999(), 1),
                    Text.decimal(row.cpuPercent(), 0) + "%",
                    yesOrNo(row.valid()));
        }
        return table;
    }

    @Override
    String problem(Row row) {
        return row.valid() ? "" : row.contender() + ", " + row.idle() + ", " + row.threading() + ": " + row.problem();
    }
}
