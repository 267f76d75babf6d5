package dev.tactus.bench.latency;

import dev.tactus.bench.harness.FrameTimer;
import dev.tactus.bench.harness.PlainSequencer;
import dev.tactus.bench.harness.TrialFailure;
import java.util.concurrent.locks.LockSupport;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.OneToOneConcurrentArrayQueue;
import org.agrona.concurrent.UnsafeBuffer;

/** A player whose bundles arrive on a network thread, which queues them without a lock and wakes the game's thread. */
abstract class ThreadedPeer implements LatencyContender.Peer {
    private static final int MAX_BUNDLES = 1 << 14;

    private final OneToOneConcurrentArrayQueue<byte[]> bundles = new OneToOneConcurrentArrayQueue<>(MAX_BUNDLES);
    private final UnsafeBuffer view = new UnsafeBuffer(0, 0);
    private final Thread game = Thread.currentThread();
    private final PlainSequencer.InputHandler step;
    private volatile String failure = "";
    private volatile boolean ready;
    private volatile boolean paced;
    private volatile long arrivedNs;

    ThreadedPeer(int player, InputTimestamps timestamps) {
        step = (tick, buffer, offset) -> timestamps.onStepped(player, tick, buffer, offset);
    }

    static byte[] copy(DirectBuffer payload) {
        byte[] bytes = new byte[payload.capacity()];
        payload.getBytes(0, bytes);
        return bytes;
    }

    /** Hands a bundle to the game's thread. */
    final void deliver(byte[] bundle) {
        if (paced) {
            arrivedNs = System.nanoTime();
        }
        if (!bundles.offer(bundle)) {
            fail("a player fell " + MAX_BUNDLES + " ticks behind");
        }
        LockSupport.unpark(game);
    }

    /** Steps a bundle on the caller's thread. */
    final void step(byte[] bundle) {
        view.wrap(bundle);
        PlainSequencer.read(view, 0, bundle.length, step);
        ready = true;
    }

    final void fail(String problem) {
        failure = problem;
    }

    @Override
    public final boolean isReady() {
        return ready;
    }

    @Override
    public final void poll() {
        for (byte[] bundle = bundles.poll(); bundle != null; bundle = bundles.poll()) {
            step(bundle);
        }
        if (!failure.isEmpty()) {
            throw new TrialFailure(failure);
        }
    }

    @Override
    public final void awaitFrame(int fps, FrameTimer timer, int tickRate) {
        paced = true;
        while (true) {
            timer.onTick(arrivedNs, tickRate);
            long waitNs = timer.untilFrameNs(System.nanoTime());
            if (waitNs == 0) {
                return;
            }
            LockSupport.parkNanos(waitNs);
        }
    }

    @Override
    public final void await(long timeoutNs) {
        if (bundles.isEmpty()) {
            LockSupport.parkNanos(timeoutNs);
        }
    }
}
