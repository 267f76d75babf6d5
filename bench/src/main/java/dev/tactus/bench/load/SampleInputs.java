package dev.tactus.bench.load;

import dev.tactus.game.Event;
import dev.tactus.internal.sample.Sampler;
import java.util.SplittableRandom;

/** When a load generator's player sends an input, and of which kind. */
final class SampleInputs {
    private static final double PER_SECOND = Sampler.HELD_PER_SECOND + Sampler.COMMANDS_PER_SECOND;

    private SampleInputs() {}

    /** The time to the next input. */
    static long gapNs(SplittableRandom random) {
        return (long) (random.nextExponential() * 1e9 / PER_SECOND);
    }

    static Event.Kind kind(SplittableRandom random) {
        return random.nextDouble(PER_SECOND) < Sampler.HELD_PER_SECOND ? Event.Kind.HELD : Event.Kind.COMMAND;
    }
}
