package dev.tactus.bench.harness;

import dev.tactus.internal.client.game.FramePacer;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * When one player's frames begin. A paced loop has the logic of {@code Client.awaitFrame}, for the contenders that lack
 * such a call.
 *
 * <p>A free-running loop at exactly the tick rate would keep the phase that it happened to start with, and the result
 * would be luck. So every other player runs 0.5 to 1% fast and the rest as much slow, which takes each through all
 * phases in 200 frames at most.
 */
public final class FrameTimer {
    private final FramePacer pacer = new FramePacer();
    private final FrameLoop loop;
    private final long freeFrameNs;
    private long dueNs;

    /** The timer of a loop that has frames. */
    public FrameTimer(FrameLoop loop, int player, long seed, long nowNs) {
        this.loop = loop;
        SplittableRandom random = new SplittableRandom(seed * 1024 + player);
        double drift = random.nextDouble(0.005, 0.01) * (player % 2 == 0 ? 1 : -1);
        freeFrameNs = (long) (1e9 / loop.fps() * (1 + drift));
        dueNs = nowNs + random.nextLong(freeFrameNs);
    }

    /** Learns when the latest tick arrived. */
    public void onTick(long arrivedNs, int tickRate) {
        pacer.onTickReady(arrivedNs, tickRate);
    }

    /** How long until the next frame. If that is 0, the frame has begun. */
    public long untilFrameNs(long nowNs) {
        if (loop.paced()) {
            return pacer.untilFrameNs(loop.fps(), nowNs);
        }
        if (dueNs - nowNs > 0) {
            return dueNs - nowNs;
        }
        dueNs += ((nowNs - dueNs) / freeFrameNs + 1) * freeFrameNs;
        return 0;
    }

    /** Sleeps until the next frame begins. */
    public void sleep() {
        for (long waitNs = untilFrameNs(System.nanoTime()); waitNs > 0; waitNs = untilFrameNs(System.nanoTime())) {
            LockSupport.parkNanos(waitNs);
        }
    }
}
