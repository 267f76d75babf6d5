package dev.tactus.bench.loss;

import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.harness.PlainSequencer;
import dev.tactus.bench.harness.TickLog;
import io.aeron.Aeron;
import io.aeron.Image;
import io.aeron.Publication;
import io.aeron.Subscription;
import io.aeron.logbuffer.FragmentHandler;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** A minimal tick server on Aeron's reliable response channels. A back-pressured client delays no other client. */
final class ReliableAeronServer {
    private final Queue<Image> arrivals = new ConcurrentLinkedQueue<>();
    private final List<Outbox> clients = new ArrayList<>();
    private final Aeron aeron;
    private final int port;
    private final TickLog ticks;
    private final Subscription inputs;
    private final PlainSequencer sequencer;
    private final FragmentHandler onInput;

    /** The backlog is bounded by the length of the run. */
    private record Outbox(Publication publication, Queue<DirectBuffer> backlog) {}

    ReliableAeronServer(Aeron aeron, int port, int tickRate, TickLog ticks) {
        this.aeron = aeron;
        this.port = port;
        this.ticks = ticks;
        String channel = "aeron:udp?endpoint=" + BenchLoopback.name(port);
        inputs = aeron.addSubscription(channel, ReliableAeronDriver.STREAM, arrivals::add, image -> {});
        sequencer = new PlainSequencer(tickRate, System.nanoTime());
        onInput = (buffer, offset, length, header) -> sequencer.add(buffer, offset, length);
    }

    /** Does what is due, and returns how many inputs it took. */
    int work() {
        for (Image image = arrivals.poll(); image != null; image = arrivals.poll()) {
            String channel = "aeron:udp?control-mode=response|control=" + BenchLoopback.name(port + 1)
                    + "|response-correlation-id=" + image.correlationId();
            clients.add(
                    new Outbox(aeron.addExclusivePublication(channel, ReliableAeronDriver.STREAM), new ArrayDeque<>()));
        }
        int taken = inputs.poll(onInput, Integer.MAX_VALUE);
        while (System.nanoTime() - sequencer.closeNs() >= 0) {
            closeTick();
        }
        for (Outbox client : clients) {
            while (!client.backlog().isEmpty()
                    && ReliableAeronDriver.offer(
                            client.publication(), client.backlog().element())) {
                client.backlog().remove();
            }
        }
        return taken;
    }

    private void closeTick() {
        UnsafeBuffer bundle = new UnsafeBuffer(new byte[sequencer.length()]);
        bundle.putBytes(0, sequencer.bundle(), 0, sequencer.length());
        for (Outbox client : clients) {
            // A client gets only the ticks that close after it has connected.
            if (client.publication().isConnected() || client.publication().position() > 0) {
                client.backlog().add(bundle);
            }
        }
        ticks.onFirstSend(sequencer.tick(), sequencer.closeNs());
        sequencer.nextTick();
    }
}
