package dev.tactus.bench.loss;

import dev.tactus.arena.BotScript;
import dev.tactus.bench.rig.Loopback;
import dev.tactus.bench.rig.PlainSequencer;
import dev.tactus.bench.rig.Samples;
import io.aeron.Aeron;
import io.aeron.FragmentAssembler;
import io.aeron.Publication;
import io.aeron.Subscription;
import java.util.ArrayDeque;
import java.util.Queue;
import org.agrona.DirectBuffer;
import org.agrona.collections.LongArrayQueue;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Sends a bot's script to a {@link ReliableServer}, each input after a byte that names the player. */
final class ReliablePlayer {
    private final Queue<DirectBuffer> backlog = new ArrayDeque<>();

    /** The streams keep order, so the next own input in a bundle is the oldest here. */
    private final LongArrayQueue dueNs = new LongArrayQueue();

    private final FragmentAssembler assembler;
    private final Subscription bundles;
    private final Publication inputs;
    private final byte player;
    private final long seed;
    private final Samples samples;
    private @Nullable BotScript script;
    private volatile boolean playing;
    private volatile int outstanding;

    ReliablePlayer(Aeron aeron, int port, int player, long seed, Samples samples) {
        this.player = (byte) player;
        this.seed = seed;
        this.samples = samples;
        bundles = aeron.addSubscription(
                "aeron:udp?control-mode=response|control=" + Loopback.name(port + 1), ReliableDriver.STREAM);
        inputs = aeron.addExclusivePublication(
                "aeron:udp?endpoint=" + Loopback.name(port) + "|response-correlation-id=" + bundles.registrationId(),
                ReliableDriver.STREAM);
        PlainSequencer.InputHandler step = (tick, buffer, offset) -> step(buffer.getByte(offset));
        assembler = new FragmentAssembler(
                (buffer, offset, length, header) -> PlainSequencer.read(buffer, offset, length, step));
    }

    /** Whether both directions work. Any thread may ask. */
    boolean isPlaying() {
        return playing;
    }

    /** Inputs that were due and have not come back. Any thread may ask. */
    int outstanding() {
        return outstanding;
    }

    /** Sends what is due unless the run is over, and returns how many fragments came. */
    int work(boolean over) {
        while (!over && script != null && script.dueNs() - System.nanoTime() <= 0) {
            dueNs.addLong(script.dueNs());
            DirectBuffer payload = script.take(null, player);
            UnsafeBuffer message = new UnsafeBuffer(new byte[1 + payload.capacity()]);
            message.putByte(0, player);
            message.putBytes(1, payload, 0, payload.capacity());
            backlog.add(message);
        }
        while (!backlog.isEmpty() && ReliableDriver.offer(inputs, backlog.element())) {
            backlog.remove();
        }
        int fragments = bundles.poll(assembler, Integer.MAX_VALUE);
        if (script == null && fragments > 0 && inputs.isConnected()) {
            script = new BotScript(seed, System.nanoTime());
            playing = true;
        }
        outstanding = dueNs.size();
        return fragments;
    }

    private void step(byte sender) {
        if (sender == player) {
            long inputDueNs = dueNs.removeLong();
            samples.add(inputDueNs, System.nanoTime() - inputDueNs);
        }
    }
}
