package dev.tactus.bench.latency;

import dev.tactus.bench.harness.BenchSockets;
import dev.tactus.bench.harness.FrameTimer;
import dev.tactus.bench.harness.PlainSequencer;
import dev.tactus.bench.harness.TaskGroup;
import dev.tactus.bench.harness.TickLog;
import dev.tactus.config.Idle;
import dev.tactus.config.Threading;
import dev.tactus.internal.loop.SocketWaiter;
import dev.tactus.internal.platform.Agent;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Bare UDP, the lower bound for latency: one datagram for each input and one for each tick and player, with no
 * retransmission, encryption or game.
 */
record UdpContender(Idle idle) implements LatencyContender {
    private static final int DATAGRAM_BYTES = 65_507;

    @Override
    public String name() {
        return "udp";
    }

    @Override
    public Threading threading() {
        return Threading.INLINE;
    }

    @Override
    public int spinningThreads(int players) {
        return idle == Idle.SPIN ? 1 + players : 0;
    }

    @Override
    public RunningServer host(
            ServerBinding binding,
            LatencyBench.Options options,
            InputTimestamps timestamps,
            TickLog ticks,
            TaskGroup tasks)
            throws IOException {
        UdpHost host = new UdpHost(idle, binding, options.players(), timestamps);
        tasks.start("udp-server", () -> host.serve(options.tickRate(), ticks, tasks));
        return new RunningServer(host.socket.socket().getLocalPort(), 0, host);
    }

    @Override
    public Peer join(Address server, int player, InputTimestamps timestamps) throws IOException {
        return new UdpPeer(idle, server.udp(), player, timestamps);
    }

    /** A socket with a buffer. It waits with the engine's own {@link Sleeper}. */
    private static class Endpoint implements Closeable {
        final DatagramChannel socket;
        final ByteBuffer bytes = ByteBuffer.allocateDirect(DATAGRAM_BYTES);
        final UnsafeBuffer view = new UnsafeBuffer(bytes);
        final SocketWaiter sleeper;

        Endpoint(Idle idle, DatagramChannel socket) throws IOException {
            this.socket = socket;
            sleeper = new SocketWaiter(idle);
            sleeper.register(socket, this);
        }

        @Override
        public void close() throws IOException {
            try (socket) {
                sleeper.close();
            }
        }
    }

    private static final class UdpHost extends Endpoint {
        private final List<SocketAddress> clients = new ArrayList<>();
        private final ServerBinding binding;
        private final int players;
        private final InputTimestamps timestamps;

        UdpHost(Idle idle, ServerBinding binding, int players, InputTimestamps timestamps) throws IOException {
            super(idle, BenchSockets.bind(binding.udp()));
            this.binding = binding;
            this.players = players;
            this.timestamps = timestamps;
        }

        void serve(int tickRate, TickLog ticks, TaskGroup tasks) throws IOException {
            PlainSequencer sequencer = new PlainSequencer(tickRate, System.nanoTime());
            while (!tasks.isStopping()) {
                if (sleeper.await(sequencer.closeNs(), sequencer.closeNs(), key -> {}) > 0) {
                    receive(sequencer);
                }
                while (System.nanoTime() - sequencer.closeNs() >= 0) {
                    view.putBytes(0, sequencer.bundle(), 0, sequencer.length());
                    for (int i = 0; i < clients.size(); i++) {
                        socket.send(bytes.clear().limit(sequencer.length()), clients.get(i));
                    }
                    ticks.onFirstSend(sequencer.tick(), sequencer.closeNs());
                    sequencer.nextTick();
                }
            }
        }

        private void receive(PlainSequencer sequencer) throws IOException {
            SocketAddress sender;
            while (sequencer.length() + InputTimestamps.PAYLOAD_BYTES < DATAGRAM_BYTES
                    && (sender = socket.receive(bytes.clear())) != null) {
                if (bytes.position() == InputTimestamps.PAYLOAD_BYTES && clients.contains(sender)) {
                    timestamps.onReceived(view, 0);
                    sequencer.add(view, 0, InputTimestamps.PAYLOAD_BYTES);
                } else if (!clients.contains(sender)
                        && clients.size() < players
                        && ((InetSocketAddress) sender).getAddress().equals(binding.allowedClient())) {
                    clients.add(sender);
                }
            }
        }
    }

    private static final class UdpPeer extends Endpoint implements Peer {
        /** The bundles that have arrived during the wait for a frame. */
        private final Queue<DirectBuffer> arrived = new ArrayDeque<>();

        private final PlainSequencer.InputHandler step;
        private boolean ready;

        UdpPeer(Idle idle, InetSocketAddress server, int player, InputTimestamps timestamps) throws IOException {
            super(idle, BenchSockets.connect(server));
            step = (tick, buffer, offset) -> timestamps.onStepped(player, tick, buffer, offset);
        }

        @Override
        public boolean isReady() {
            return ready;
        }

        @Override
        public boolean send(DirectBuffer payload) throws IOException {
            view.putBytes(0, payload, 0, payload.capacity());
            return socket.write(bytes.clear().limit(payload.capacity())) > 0;
        }

        @Override
        public void poll() throws IOException {
            for (DirectBuffer bundle = arrived.poll(); bundle != null; bundle = arrived.poll()) {
                PlainSequencer.read(bundle, 0, bundle.capacity(), step);
            }
            while (socket.read(bytes.clear()) > 0) {
                ready = true;
                PlainSequencer.read(view, 0, bytes.position(), step);
            }
            if (!ready) {
                socket.write(bytes.clear().limit(1));
            }
        }

        @Override
        public void awaitFrame(int fps, FrameTimer timer, int tickRate) throws IOException {
            while (true) {
                while (socket.read(bytes.clear()) > 0) {
                    timer.onTick(System.nanoTime(), tickRate);
                    byte[] bundle = new byte[bytes.position()];
                    view.getBytes(0, bundle);
                    arrived.add(new UnsafeBuffer(bundle));
                }
                long waitNs = timer.untilFrameNs(System.nanoTime());
                if (waitNs == 0) {
                    return;
                }
                await(waitNs);
            }
        }

        @Override
        public void await(long timeoutNs) {
            sleeper.await(Agent.NEVER, System.nanoTime() + timeoutNs, Agent.NEVER, key -> {});
        }
    }
}
