package dev.tactus.cli.bench;

import static java.util.Objects.requireNonNullElse;

import dev.tactus.bench.emulator.EmulatedConditions;
import dev.tactus.cli.command.OptionConverters;
import dev.tactus.cli.output.Formats;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The link between a benchmark's players and its server. */
final class LinkEmulatorOptions {
    private static final Duration MAX_RTT = Duration.ofSeconds(2);

    @Option(
            names = "--rtt",
            paramLabel = "MS",
            converter = OptionConverters.Millis.class,
            description = "The link's round trip, up to 2000, added by the link emulator.")
    private @Nullable Duration rtt;

    @Option(
            names = "--jitter",
            paramLabel = "MS",
            converter = OptionConverters.Millis.class,
            description = "Up to this much more delay each way.")
    private Duration jitter = Duration.ZERO;

    @Option(
            names = "--loss",
            paramLabel = "PERCENT",
            converter = OptionConverters.Percent.class,
            description = "Loss each way.")
    private double loss;

    @Option(
            names = "--rate",
            paramLabel = "BITS",
            converter = OptionConverters.Rate.class,
            description = "The bits a second of one line that all players share, such as 10Mbit.")
    private long rate;

    /** The conditions that the options ask for. Without options, that is plain loopback. */
    EmulatedConditions conditions() {
        return conditions(Duration.ZERO);
    }

    EmulatedConditions conditions(Duration usualRtt) {
        Duration roundTrip = requireNonNullElse(rtt, usualRtt);
        if (roundTrip.compareTo(MAX_RTT) > 0) {
            throw new IllegalArgumentException("--rtt must be at most " + MAX_RTT.toMillis() + " ms here.");
        }
        return new EmulatedConditions(roundTrip, jitter, loss, 0, 0, rate);
    }

    static String describe(EmulatedConditions link) {
        if (link.isDirect()) {
            return "loopback";
        }
        return Formats.millis(link.rtt()) + " round trip, "
                + (link.jitter().isZero() ? "" : Formats.millis(link.jitter()) + " jitter, ")
                + Formats.brief(link.lossPercent()) + "% loss"
                + (link.bitsPerSecond() == 0 ? "" : ", " + Formats.rate(link.bitsPerSecond()));
    }
}
