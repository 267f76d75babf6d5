package dev.tactus.bench.loss;

import dev.tactus.arena.BotScript;
import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.harness.LatencySamples;
import dev.tactus.bench.harness.PlainSequencer;
import io.aeron.Aeron;
import io.aeron.FragmentAssembler;
import io.aeron.Publication;
import io.aeron.Subscription;
import java.util.ArrayDeque;
import java.util.Queue;
import org.agrona.CloseHelper;
import org.agrona.DirectBuffer;
import org.agrona.collections.LongArrayQueue;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Sends a bot's script to a {@link ReliableAeronServer}, each input after a byte that names the player. */
final class ReliableAeronPlayer {
    /** Under loss, Aeron's response channels sometimes never connect, so a player tries again after this long. */
    private static final long RECONNECT_NS = 8_000_000_000L;

    private final Queue<DirectBuffer> backlog = new ArrayDeque<>();

    /** The due times of outstanding inputs. The streams keep order, so the next one to come back is the oldest. */
    private final LongArrayQueue dueNs = new LongArrayQueue();

    private final FragmentAssembler assembler;
    private final Aeron aeron;
    private final int port;
    private final byte player;
    private final long seed;
    private final LatencySamples samples;
    private Streams streams;
    private @Nullable BotScript script;
    private volatile boolean playing;
    private volatile int outstanding;

    private record Streams(Subscription bundles, Publication inputs, long connectingSinceNs) {}

    ReliableAeronPlayer(Aeron aeron, int port, int player, long seed, LatencySamples samples) {
        this.player = (byte) player;
        this.seed = seed;
        this.samples = samples;
        this.aeron = aeron;
        this.port = port;
        streams = connect(aeron, port);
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
        while (!backlog.isEmpty() && ReliableAeronDriver.offer(streams.inputs(), backlog.element())) {
            backlog.remove();
        }
        int fragments = streams.bundles().poll(assembler, Integer.MAX_VALUE);
        if (script == null && fragments > 0 && streams.inputs().isConnected()) {
            script = new BotScript(seed, System.nanoTime());
            playing = true;
        } else if (script == null && System.nanoTime() - streams.connectingSinceNs() > RECONNECT_NS) {
            CloseHelper.closeAll(streams.inputs(), streams.bundles());
            streams = connect(aeron, port);
        }
        outstanding = dueNs.size();
        return fragments;
    }

    private static Streams connect(Aeron aeron, int port) {
        Subscription bundles = aeron.addSubscription(
                "aeron:udp?control-mode=response|control=" + BenchLoopback.name(port + 1), ReliableAeronDriver.STREAM);
        Publication inputs = aeron.addExclusivePublication(
                "aeron:udp?endpoint=" + BenchLoopback.name(port) + "|response-correlation-id="
                        + bundles.registrationId(),
                ReliableAeronDriver.STREAM);
        return new Streams(bundles, inputs, System.nanoTime());
    }

    private void step(byte sender) {
        if (sender == player) {
            long inputDueNs = dueNs.removeLong();
            samples.add(inputDueNs, System.nanoTime() - inputDueNs);
        }
    }
}
