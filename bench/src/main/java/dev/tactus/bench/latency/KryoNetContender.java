package dev.tactus.bench.latency;

import com.esotericsoftware.kryonet.Client;
import com.esotericsoftware.kryonet.Connection;
import com.esotericsoftware.kryonet.EndPoint;
import com.esotericsoftware.kryonet.Listener;
import com.esotericsoftware.kryonet.Server;
import com.esotericsoftware.minlog.Log;
import dev.tactus.bench.harness.BenchSockets;
import dev.tactus.bench.harness.TaskGroup;
import dev.tactus.bench.harness.TickLog;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.channels.DatagramChannel;
import org.agrona.DirectBuffer;

/**
 * A minimal tick server on KryoNet's UDP, with no retransmission, encryption or game. As KryoNet's manual advises, each
 * end has its own update thread, messages are registered, logging is off, and other threads send directly.
 *
 * <p>KryoNet runs on the Kryo 5 of the micro-benchmarks, in place of the Kryo 2 that it names. It has no spinning row,
 * because it sleeps when it is busy-polled.
 *
 * @param stepsInListener whether ticks are stepped on the update thread, which saves a hand-over but leaves a game to
 *     lock its state
 */
record KryoNetContender(boolean stepsInListener) implements BlockingContender {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final int CONNECT_MS = 10_000;

    /** The update timeout that KryoNet's own {@code start()} uses. */
    private static final int UPDATE_MS = 250;

    @Override
    public String name() {
        return stepsInListener ? "kryonet-listener" : "kryonet";
    }

    @Override
    public RunningServer host(
            ServerBinding binding,
            LatencyBench.Options options,
            InputTimestamps timestamps,
            TickLog ticks,
            TaskGroup tasks)
            throws IOException {
        PlainTickLoop tickLoop = new PlainTickLoop(options.tickRate(), timestamps, ticks);
        Server server = prepared(new Server(BUFFER_BYTES, BUFFER_BYTES));
        server.addListener(new Listener() {
            @Override
            public void connected(Connection connection) {
                if (!connection.getRemoteAddressUDP().getAddress().equals(binding.allowedClient())
                        || server.getConnections().length > options.players()) {
                    connection.close();
                }
            }

            @Override
            public void received(Connection connection, Object message) {
                if (message instanceof byte[] input) {
                    tickLoop.onInput(input);
                }
            }
        });
        RunningServer host;
        try {
            host = bind(server, binding);
        } catch (IOException e) {
            server.dispose();
            throw e;
        }
        tasks.start("kryonet-server", () -> update(server, tasks));
        tasks.start("kryonet-ticks", () -> tickLoop.run(tasks, server::sendToAllUDP));
        return host;
    }

    @Override
    public Peer join(Address server, int player, InputTimestamps timestamps) throws IOException {
        KryoNetPeer peer = new KryoNetPeer(player, timestamps, stepsInListener);
        try {
            peer.connect(server);
            return peer;
        } catch (IOException e) {
            peer.close();
            throw e;
        }
    }

    /** KryoNet does not tell which ports it was given, so free ones are found first. */
    private static RunningServer bind(Server server, ServerBinding binding) throws IOException {
        int udpPort;
        int tcpPort;
        try (DatagramChannel udp = BenchSockets.bind(binding.udp());
                ServerSocket tcp = new ServerSocket(binding.tcpPort(), 1, binding.bind())) {
            udpPort = udp.socket().getLocalPort();
            tcpPort = tcp.getLocalPort();
        }
        server.bind(new InetSocketAddress(binding.bind(), tcpPort), new InetSocketAddress(binding.bind(), udpPort));
        return new RunningServer(udpPort, tcpPort, server::dispose);
    }

    private static <E extends EndPoint> E prepared(E end) {
        Log.NONE();
        end.getKryo().register(byte[].class);
        return end;
    }

    /**
     * The same loop as in KryoNet's {@code start()}, but on a thread that the benchmark can stop and check for failure.
     */
    private static void update(EndPoint end, TaskGroup tasks) throws IOException {
        while (!tasks.isStopping()) {
            end.update(UPDATE_MS);
        }
    }

    private static final class KryoNetPeer extends ThreadedPeer {
        private final Client client = prepared(new Client(BUFFER_BYTES, BUFFER_BYTES));
        private final TaskGroup tasks = new TaskGroup(() -> false);
        private final boolean stepsInListener;

        KryoNetPeer(int player, InputTimestamps timestamps, boolean stepsInListener) {
            super(player, timestamps);
            this.stepsInListener = stepsInListener;
        }

        void connect(Address server) throws IOException {
            client.addListener(new Listener() {
                @Override
                public void received(Connection connection, Object message) {
                    if (message instanceof byte[] bundle) {
                        if (stepsInListener) {
                            step(bundle);
                        } else {
                            deliver(bundle);
                        }
                    }
                }

                @Override
                public void disconnected(Connection connection) {
                    fail("a player was disconnected");
                }
            });
            tasks.start("kryonet-client", () -> update(client, tasks));
            client.connect(CONNECT_MS, server.host(), server.tcpPort(), server.udpPort());
        }

        @Override
        public boolean send(DirectBuffer payload) {
            return client.sendUDP(copy(payload)) > 0;
        }

        @Override
        public void close() throws IOException {
            tasks.stop();
            client.dispose();
            tasks.check();
        }
    }
}
