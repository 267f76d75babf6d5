package dev.tactus.bench.latency;

import dev.tactus.bench.rig.Crew;
import dev.tactus.bench.rig.PlainSequencer;
import dev.tactus.bench.rig.Sockets;
import dev.tactus.bench.rig.TickLog;
import dev.tactus.config.Idle;
import dev.tactus.config.Threading;
import dev.tactus.internal.loop.Sleeper;
import dev.tactus.internal.platform.Agent;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** The floor: one datagram for each input and one for each tick and player, with no repair, encryption or game. */
record UdpContender(Idle idle) implements Contender {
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
    public Host host(Venue venue, LatencyBench.Options options, Stamps stamps, TickLog ticks, Crew crew)
            throws IOException {
        UdpHost host = new UdpHost(idle, venue, options.players(), stamps);
        crew.start("udp-server", () -> host.serve(options.tickRate(), ticks, crew));
        return new Host(host.socket.socket().getLocalPort(), 0, host);
    }

    @Override
    public Peer join(Address server, int player, Stamps stamps) throws IOException {
        return new UdpPeer(idle, server.udp(), player, stamps);
    }

    /** A socket with a buffer and the engine's own way of waiting. */
    private static class Endpoint implements Closeable {
        final DatagramChannel socket;
        final ByteBuffer bytes = ByteBuffer.allocateDirect(DATAGRAM_BYTES);
        final UnsafeBuffer view = new UnsafeBuffer(bytes);
        final Sleeper sleeper;

        Endpoint(Idle idle, DatagramChannel socket) throws IOException {
            this.socket = socket;
            sleeper = new Sleeper(idle);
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
        private final Venue venue;
        private final int players;
        private final Stamps stamps;

        UdpHost(Idle idle, Venue venue, int players, Stamps stamps) throws IOException {
            super(idle, Sockets.bind(venue.udp()));
            this.venue = venue;
            this.players = players;
            this.stamps = stamps;
        }

        void serve(int tickRate, TickLog ticks, Crew crew) throws IOException {
            PlainSequencer sequencer = new PlainSequencer(tickRate, System.nanoTime());
            while (!crew.isStopping()) {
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
            while (sequencer.length() + Stamps.PAYLOAD_BYTES < DATAGRAM_BYTES
                    && (sender = socket.receive(bytes.clear())) != null) {
                if (bytes.position() == Stamps.PAYLOAD_BYTES && clients.contains(sender)) {
                    stamps.onReceived(view, 0);
                    sequencer.add(view, 0, Stamps.PAYLOAD_BYTES);
                } else if (!clients.contains(sender)
                        && clients.size() < players
                        && ((InetSocketAddress) sender).getAddress().equals(venue.guest())) {
                    clients.add(sender);
                }
            }
        }
    }

    private static final class UdpPeer extends Endpoint implements Peer {
        private final PlainSequencer.InputHandler step;
        private boolean ready;

        UdpPeer(Idle idle, InetSocketAddress server, int player, Stamps stamps) throws IOException {
            super(idle, Sockets.connect(server));
            step = (tick, buffer, offset) -> stamps.onStepped(player, tick, buffer, offset);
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
            while (socket.read(bytes.clear()) > 0) {
                ready = true;
                PlainSequencer.read(view, 0, bytes.position(), step);
            }
            if (!ready) {
                socket.write(bytes.clear().limit(1));
            }
        }

        @Override
        public void await(long timeoutNs) {
            sleeper.await(Agent.NEVER, System.nanoTime() + timeoutNs, Agent.NEVER, key -> {});
        }
    }
}
