package dev.tactus.internal.client.game;

import dev.tactus.internal.stream.StreamBuffer;
import java.util.Arrays;
import org.agrona.concurrent.UnsafeBuffer;

/** The bundles that were stepped last. They still lie in the timeline's ring, so only their places are noted. */
final class RecentBundles {
    private static final int MAX_TICKS = 128;

    /** Little enough for the smallest log, and far from where the network thread writes in the ring. */
    private static final int MAX_BYTES = 128 * 1024;

    private final long[] starts = new long[MAX_TICKS];
    private final StreamBuffer bundles;
    private int newest;

    RecentBundles(StreamBuffer bundles) {
        this.bundles = bundles;
        Arrays.fill(starts, bundles.start());
    }

    /** A bundle has been stepped and released. */
    void onStepped() {
        newest = (newest + 1) % MAX_TICKS;
        starts[newest] = bundles.start();
    }

    /** Whole records of the stream, up to the last that was stepped. No other may be waiting. */
    byte[] copy() {
        long end = bundles.start();
        long first = Arrays.stream(starts)
                .filter(start -> end - start <= MAX_BYTES)
                .min()
                .orElse(end);
        byte[] bytes = new byte[(int) (end - first)];
        bundles.read(first, new UnsafeBuffer(bytes), 0, bytes.length);
        return bytes;
    }
}
