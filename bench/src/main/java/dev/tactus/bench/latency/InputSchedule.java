package dev.tactus.bench.latency;

import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** When each player's inputs are due: a seeded Poisson process, unrelated to the ticks. */
final class InputSchedule {
    private static final double INPUTS_PER_TICK = 0.5;

    /** The JIT needs many thousands of calls, so most of the warm-up sends more inputs than the measured run. */
    private static final double WARM_INPUTS_PER_TICK = 4;

    private InputSchedule() {}

    /** For each player, the times from the start of the warm-up. Those after the warm-up do not depend on its length. */
    static long[][] of(LatencyBench.Options options, long warmUpNs) {
        double tickNs = 1e9 / options.tickRate();
        double denseGapNs = tickNs / Math.max(INPUTS_PER_TICK, WARM_INPUTS_PER_TICK / options.players());
        long denseNs = warmUpNs * 3 / 4;
        long endNs = warmUpNs + options.duration().toNanos();
        SplittableRandom seeds = new SplittableRandom(options.seed());
        long[][] offsetsNs = new long[options.players()][];
        for (int player = 0; player < offsetsNs.length; player++) {
            LongStream.Builder times = LongStream.builder();
            add(times, 0, denseNs, denseGapNs, seeds.split());
            add(times, denseNs, warmUpNs, tickNs / INPUTS_PER_TICK, seeds.split());
            add(times, warmUpNs, endNs, tickNs / INPUTS_PER_TICK, seeds.split());
            offsetsNs[player] = times.build().toArray();
        }
        return offsetsNs;
    }

    private static void add(LongStream.Builder times, long fromNs, long toNs, double gapNs, SplittableRandom random) {
        LongStream.iterate(fromNs, ns -> ns < toNs, ns -> ns + (long) (random.nextExponential() * gapNs))
                .skip(1)
                .forEach(times);
    }
}
