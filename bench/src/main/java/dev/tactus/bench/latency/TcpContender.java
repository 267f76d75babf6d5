package dev.tactus.bench.latency;

import dev.tactus.bench.harness.TaskGroup;
import dev.tactus.bench.harness.TickLog;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.agrona.CloseHelper;
import org.agrona.DirectBuffer;

/**
 * A minimal tick server on blocking TCP, with no encryption or game. Messages have a length in front,
 * {@code TCP_NODELAY} is on, and each end of a connection has a sender and a receiver thread, so that a slow peer
 * blocks nobody else.
 */
record TcpContender() implements BlockingContender {
    private static final int CONNECT_MS = 10_000;

    @Override
    public String name() {
        return "tcp";
    }

    @Override
    public boolean usesUdp() {
        return false;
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
        List<TcpConnection> connections = new CopyOnWriteArrayList<>();
        ServerSocket listener = new ServerSocket(binding.tcpPort(), options.players(), binding.bind());
        listener.setSoTimeout((int) TimeUnit.NANOSECONDS.toMillis(TaskGroup.MAX_WAIT_NS));
        tasks.start("tcp-acceptor", () -> {
            while (!tasks.isStopping() && connections.size() < options.players()) {
                try {
                    Socket socket = listener.accept();
                    if (socket.getInetAddress().equals(binding.allowedClient())) {
                        // A lost connection is ignored here, because the player's side reports it.
                        connections.add(new TcpConnection(socket, tickLoop::onInput, problem -> {}));
                    } else {
                        socket.close();
                    }
                } catch (SocketTimeoutException e) {
                    // The timeout only lets the loop check isStopping.
                }
            }
        });
        tasks.start(
                "tcp-ticks",
                () -> tickLoop.run(tasks, bundle -> connections.forEach(connection -> connection.send(bundle))));
        return new RunningServer(0, listener.getLocalPort(), () -> {
            CloseHelper.closeAll(connections);
            listener.close();
        });
    }

    @Override
    public Peer join(Address server, int player, InputTimestamps timestamps) throws IOException {
        Socket socket = new Socket();
        try {
            socket.connect(new InetSocketAddress(server.host(), server.tcpPort()), CONNECT_MS);
            return new TcpPeer(socket, player, timestamps);
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    /** One end of a connection, with its two threads. */
    private static final class TcpConnection implements Closeable {
        private static final int MAX_MESSAGES = 1 << 14;
        private static final int MAX_MESSAGE_BYTES = 1 << 20;
        private static final byte[] END = {};

        private final BlockingQueue<byte[]> outbox = new ArrayBlockingQueue<>(MAX_MESSAGES);
        private final TaskGroup tasks = new TaskGroup(() -> false);
        private final Socket socket;

        TcpConnection(Socket socket, Consumer<byte[]> onMessage, Consumer<String> onLost) throws IOException {
            this.socket = socket;
            socket.setTcpNoDelay(true);
            DataInputStream in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
            DataOutputStream out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
            tasks.start("tcp-sender", () -> write(out));
            tasks.start("tcp-receiver", () -> {
                try {
                    read(in, onMessage);
                } catch (IOException e) {
                    onLost.accept("a player was disconnected: " + e);
                }
            });
        }

        boolean send(byte[] message) {
            return outbox.offer(message);
        }

        @Override
        public void close() throws IOException {
            outbox.clear();
            outbox.add(END);
            socket.close();
            tasks.stop();
        }

        /** Length and bytes leave in one write, together with whatever else is waiting. */
        private void write(DataOutputStream out) throws IOException, InterruptedException {
            for (byte[] message = outbox.take(); message.length > 0; message = outbox.take()) {
                out.writeInt(message.length);
                out.write(message);
                if (outbox.isEmpty()) {
                    out.flush();
                }
            }
        }

        private void read(DataInputStream in, Consumer<byte[]> onMessage) throws IOException {
            while (!tasks.isStopping()) {
                int length = in.readInt();
                if (length < 0 || length > MAX_MESSAGE_BYTES) {
                    throw new IOException("a message of " + length + " bytes");
                }
                byte[] message = new byte[length];
                in.readFully(message);
                onMessage.accept(message);
            }
        }
    }

    private static final class TcpPeer extends ThreadedPeer {
        private final TcpConnection connection;

        TcpPeer(Socket socket, int player, InputTimestamps timestamps) throws IOException {
            super(player, timestamps);
            connection = new TcpConnection(socket, this::deliver, this::fail);
        }

        @Override
        public boolean send(DirectBuffer payload) {
            return connection.send(copy(payload));
        }

        @Override
        public void close() throws IOException {
            connection.close();
        }
    }
}
