package dev.tactus.cli.bench;

import static java.util.Objects.requireNonNullElse;

import dev.tactus.cli.command.OptionConverters;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Options that override the round trip and loss in every row, for benchmarks whose rows each have their own link. */
final class RowLinkOptions {
    @Option(
            names = "--rtt",
            paramLabel = "MS",
            converter = OptionConverters.WholeMillis.class,
            description = "The round trip in every row.")
    private @Nullable Integer rttMs;

    @Option(
            names = "--loss",
            paramLabel = "PERCENT",
            converter = OptionConverters.Percent.class,
            description = "The loss each way in every row.")
    private @Nullable Double lossPercent;

    int rttMs(int usual) {
        return requireNonNullElse(rttMs, usual);
    }

    boolean hasLoss() {
        return lossPercent != null;
    }

    double lossPercent(double usual) {
        return requireNonNullElse(lossPercent, usual);
    }
}
