package dev.tactus.bench.latency;

import dev.tactus.bench.harness.PlainSequencer;
import dev.tactus.bench.harness.TaskGroup;
import dev.tactus.bench.harness.TickLog;
import dev.tactus.config.Idle;
import dev.tactus.internal.loop.SocketWaiter;
import java.util.function.Consumer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * The tick loop of the KryoNet and TCP servers, whose inputs arrive on other threads. It uses the engine's own tick
 * timer.
 */
final class PlainTickLoop {
    private final UnsafeBuffer input = new UnsafeBuffer(0, 0);
    private final PlainSequencer sequencer;
    private final InputTimestamps timestamps;
    private final TickLog ticks;

    PlainTickLoop(int tickRate, InputTimestamps timestamps, TickLog ticks) {
        this.sequencer = new PlainSequencer(tickRate, System.nanoTime());
        this.timestamps = timestamps;
        this.ticks = ticks;
    }

    /** Adds an input to the open tick. Any thread may call it. */
    synchronized void onInput(byte[] payload) {
        if (payload.length == InputTimestamps.PAYLOAD_BYTES) {
            input.wrap(payload);
            timestamps.onReceived(input, 0);
            sequencer.add(input, 0, payload.length);
        }
    }

    /** Closes ticks until {@code tasks} stops. {@code broadcast} is called outside the lock, and may keep the array. */
    void run(TaskGroup tasks, Consumer<byte[]> broadcast) {
        try (SocketWaiter sleeper = new SocketWaiter(Idle.SLEEP)) {
            while (!tasks.isStopping()) {
                long closeNs = sequencer.closeNs();
                sleeper.await(closeNs, closeNs, key -> {});
                if (System.nanoTime() - closeNs >= 0) {
                    long tick = sequencer.tick();
                    broadcast.accept(close());
                    ticks.onFirstSend(tick, closeNs);
                }
            }
        }
    }

    private synchronized byte[] close() {
        byte[] bundle = new byte[sequencer.length()];
        sequencer.bundle().getBytes(0, bundle);
        sequencer.nextTick();
        return bundle;
    }
}
