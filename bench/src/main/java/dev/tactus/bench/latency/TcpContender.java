package dev.tactus.bench.latency;

import dev.tactus.bench.rig.Crew;
import dev.tactus.bench.rig.TickLog;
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
 * A tick relay on blocking TCP, with no encryption or game. Messages have a length in front, {@code TCP_NODELAY} is on,
 * and each end of a connection has a sender and a receiver thread, so that a slow peer blocks nobody else.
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
    public Host host(Venue venue, LatencyBench.Options options, Stamps stamps, TickLog ticks, Crew crew)
            throws IOException {
        Ticker ticker = new Ticker(options.tickRate(), stamps, ticks);
        List<Line> lines = new CopyOnWriteArrayList<>();
        ServerSocket listener = new ServerSocket(venue.tcpPort(), options.players(), venue.bind());
        listener.setSoTimeout((int) TimeUnit.NANOSECONDS.toMillis(Crew.MAX_WAIT_NS));
        crew.start("tcp-acceptor", () -> {
            while (!crew.isStopping() && lines.size() < options.players()) {
                try {
                    Socket socket = listener.accept();
                    if (socket.getInetAddress().equals(venue.guest())) {
                        // A player that leaves too early has failed the trial at its own end.
                        lines.add(new Line(socket, ticker::onInput, problem -> {}));
                    } else {
                        socket.close();
                    }
                } catch (SocketTimeoutException e) {
                    // Time to look whether the crew is stopping.
                }
            }
        });
        crew.start("tcp-ticks", () -> ticker.run(crew, bundle -> lines.forEach(line -> line.send(bundle))));
        return new Host(0, listener.getLocalPort(), () -> {
            CloseHelper.closeAll(lines);
            listener.close();
        });
    }

    @Override
    public Peer join(Address server, int player, Stamps stamps) throws IOException {
        Socket socket = new Socket();
        try {
            socket.connect(new InetSocketAddress(server.host(), server.tcpPort()), CONNECT_MS);
            return new TcpPeer(socket, player, stamps);
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    /** One end of a connection, with its two threads. */
    private static final class Line implements Closeable {
        private static final int MAX_MESSAGES = 1 << 14;
        private static final int MAX_MESSAGE_BYTES = 1 << 20;
        private static final byte[] END = {};

        private final BlockingQueue<byte[]> outbox = new ArrayBlockingQueue<>(MAX_MESSAGES);
        private final Crew crew = new Crew(() -> false);
        private final Socket socket;

        Line(Socket socket, Consumer<byte[]> onMessage, Consumer<String> onLost) throws IOException {
            this.socket = socket;
            socket.setTcpNoDelay(true);
            DataInputStream in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
            DataOutputStream out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
            crew.start("tcp-sender", () -> write(out));
            crew.start("tcp-receiver", () -> {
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
            crew.stop();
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
            while (!crew.isStopping()) {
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
        private final Line line;

        TcpPeer(Socket socket, int player, Stamps stamps) throws IOException {
            super(player, stamps);
            line = new Line(socket, this::deliver, this::fail);
        }

        @Override
        public boolean send(DirectBuffer payload) {
            return line.send(copy(payload));
        }

        @Override
        public void close() throws IOException {
            line.close();
        }
    }
}
