package dev.tactus.bench.loss;

import dev.tactus.arena.BotScript;
import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.harness.FrameTimer;
import dev.tactus.bench.harness.KeyPressLatencies;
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
    private final LossContender.Setup setup;
    private final @Nullable FrameTimer frames;

    /** The bundles that have arrived and wait for the next frame. */
    private final Queue<DirectBuffer> arrived = new ArrayDeque<>();

    private final PlainSequencer.InputHandler step = (tick, buffer, offset) -> step(tick, buffer.getByte(offset));
    private Streams streams;
    private @Nullable BotScript script;
    private volatile boolean playing;
    private volatile int outstanding;

    private record Streams(Subscription bundles, Publication inputs, long connectingSinceNs) {}

    ReliableAeronPlayer(Aeron aeron, int port, int player, LossContender.Setup setup) {
        this.player = (byte) player;
        this.setup = setup;
        seed = setup.seed() + player;
        frames = setup.loop().hasFrames() ? new FrameTimer(setup.loop(), player, seed, System.nanoTime()) : null;
        this.aeron = aeron;
        this.port = port;
        streams = connect(aeron, port);
        assembler = new FragmentAssembler((buffer, offset, length, header) -> onBundle(buffer, offset, length));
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
        boolean mayPlay = frames == null || frames.untilFrameNs(System.nanoTime()) == 0;
        while (mayPlay && !over && script != null && script.dueNs() - System.nanoTime() <= 0) {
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
        while (mayPlay && !arrived.isEmpty()) {
            DirectBuffer bundle = arrived.remove();
            PlainSequencer.read(bundle, 0, bundle.capacity(), step);
        }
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

    private void onBundle(DirectBuffer buffer, int offset, int length) {
        if (frames == null) {
            PlainSequencer.read(buffer, offset, length, step);
        } else {
            frames.onTick(System.nanoTime(), setup.tickRate());
            byte[] bundle = new byte[length];
            buffer.getBytes(offset, bundle);
            arrived.add(new UnsafeBuffer(bundle));
        }
    }

    private void step(long tick, byte sender) {
        KeyPressLatencies presses = setup.presses();
        if (sender == player) {
            long inputDueNs = dueNs.removeLong();
            setup.samples().add(inputDueNs, System.nanoTime() - inputDueNs);
            if (presses != null) {
                presses.onApplied(Byte.toUnsignedInt(player), tick, inputDueNs);
            }
        } else if (presses != null) {
            presses.onStepped(Byte.toUnsignedInt(player), Byte.toUnsignedInt(sender), tick, System.nanoTime());
        }
    }
}
