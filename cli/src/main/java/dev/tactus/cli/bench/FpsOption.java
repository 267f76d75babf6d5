package dev.tactus.cli.bench;

import dev.tactus.cli.command.OptionConverters;
import dev.tactus.cli.output.Formats;
import java.util.List;
import picocli.CommandLine.Option;

/** The option that gives a benchmark's players a game loop, and the words for what it measures. */
final class FpsOption {
    @Option(
            names = "--fps",
            paramLabel = "N",
            converter = OptionConverters.FramesPerSecond.class,
            description = "Measures from a key press to another player's step, in a game loop at this frame rate, "
                    + "from 1 to 1000: once free-running, and once with awaitFrame.")
    private int fps;

    /** The frames a second, or 0 without the option. */
    int value() {
        return fps;
    }

    boolean isSet() {
        return fps > 0;
    }

    /** What the option adds to a list of a run's conditions. */
    String suffix() {
        return isSet() ? ", " + Formats.count(fps, "frame") + " a second" : "";
    }

    static List<String> legend() {
        return List.of(
                "latency       From a key press to another player's step. Players send and step once a frame.",
                "free-running  Frames begin on a timer of their own.",
                "awaitFrame    Frames begin just after ticks arrive, as with Client.awaitFrame.");
    }

    /** Such as "63.9 ms with awaitFrame, 7.1 ms less than free-running". */
    static String compare(double freeRunningMs, double awaitFrameMs) {
        return Formats.decimal(awaitFrameMs, 1) + " ms with awaitFrame, "
                + Formats.decimal(Math.abs(freeRunningMs - awaitFrameMs), 1) + " ms "
                + (awaitFrameMs <= freeRunningMs ? "less" : "more") + " than free-running";
    }
}
