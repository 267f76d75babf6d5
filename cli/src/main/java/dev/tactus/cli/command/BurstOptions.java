package dev.tactus.cli.command;

import static java.util.Objects.requireNonNullElse;

import dev.tactus.bench.emulator.LossBursts;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options for bursts of loss. */
public final class BurstOptions {
    @Option(
            names = "--burst-loss",
            paramLabel = "PERCENT",
            converter = OptionConverters.Percent.class,
            description = "The share of the time in which everything is lost, each way.")
    private @Nullable Double percent;

    @Option(
            names = "--burst-length",
            paramLabel = "MS",
            converter = OptionConverters.Millis.class,
            description = "How long such a burst lasts on average, from 1 to 10000. Default: 40.")
    private @Nullable Duration length;

    /** The bursts that were asked for, or empty without these options. */
    public Optional<LossBursts> bursts() {
        if (percent == null) {
            if (length != null) {
                throw new IllegalArgumentException("--burst-length needs --burst-loss, such as --burst-loss 3.");
            }
            return Optional.empty();
        }
        return Optional.of(
                percent == 0
                        ? LossBursts.NONE
                        : new LossBursts(percent, requireNonNullElse(length, LossBursts.USUAL_LENGTH)));
    }
}
