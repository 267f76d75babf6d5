package dev.tactus.internal.simulate;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How one run went.
 *
 * @param seed the seed, which repeats the run exactly
 * @param players how many players the seed picked, spectators aside
 * @param tickRate the ticks a second that the seed picked
 * @param simulatedSeconds how much virtual time passed
 * @param faults how often each fault happened
 * @param digest a hash of what the server sequenced and when, which is the same whenever the seed is run
 * @param failure the first check that failed, in one line, or null
 */
public record RunReport(
        long seed,
        int players,
        int tickRate,
        double simulatedSeconds,
        Map<Fault, Long> faults,
        long digest,
        @Nullable String failure) {
    /** Who hosted the match. */
    public RunKind kind() {
        return RunKind.of(seed);
    }

    /** Whether every check held. */
    public boolean passed() {
        return failure == null;
    }
}
