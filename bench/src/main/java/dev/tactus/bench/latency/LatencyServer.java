package dev.tactus.bench.latency;

import dev.tactus.bench.harness.FrameLoop;
import dev.tactus.bench.harness.OptionRanges;
import dev.tactus.bench.harness.TrialFailure;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.agrona.CloseHelper;

/**
 * Runs contenders' servers, one at a time, for a benchmark on another host. One thread uses it.
 *
 * <p>Each row has its own TCP connection. The benchmark sends {@link #GREETING}, a contender and its options. The
 * answer is the greeting, a problem string and the ports. The benchmark then sends {@link #MARK} at the start and end
 * of the measured time, and then {@link #FINISH}. The answer is a problem string and the server's timestamps, on its
 * own clock. A problem string is empty unless something went wrong.
 */
public final class LatencyServer implements AutoCloseable {
    /** "Tactus", then the version of this exchange. */
    static final long GREETING = 0x5461_6374_7573_0001L;

    static final int MARK = 'M';
    static final int FINISH = 'F';

    private static final int POLL_MS = 50;
    private static final int REQUEST_MS = 2000;

    /** Bounds the memory that a request can claim, at 32 bytes an input. */
    private static final long MAX_INPUTS = 5_000_000;

    private final ServerSocket listener;
    private final InetSocketAddress address;

    private LatencyServer(ServerSocket listener, InetSocketAddress address) {
        this.listener = listener;
        this.address = address;
    }

    /**
     * Listens on a TCP port. Contenders use it and the next, over UDP and TCP; with port 0 they take any.
     *
     * @throws UncheckedIOException if the port is taken or the address is not this machine's
     */
    public static LatencyServer open(InetSocketAddress address) {
        OptionRanges.check("The port to listen on", address.getPort(), 0, 65_534);
        ServerSocket listener = null;
        try {
            listener = new ServerSocket();
            listener.bind(address);
            listener.setSoTimeout(POLL_MS);
            return new LatencyServer(listener, address);
        } catch (IOException e) {
            CloseHelper.quietClose(listener);
            throw new UncheckedIOException(
                    "Cannot listen on TCP port " + address.getPort() + " of " + address.getHostString() + ": "
                            + e.getMessage(),
                    e);
        }
    }

    /** The port that {@code bench latency --connect} connects to. */
    public int port() {
        return listener.getLocalPort();
    }

    /** Serves until {@code stopped} is true. Logs each row, and each connection that failed. */
    public void serve(BooleanSupplier stopped, Consumer<String> log) {
        while (!stopped.getAsBoolean()) {
            Socket accepted;
            try {
                accepted = listener.accept();
            } catch (SocketTimeoutException e) {
                continue;
            } catch (IOException e) {
                throw new UncheckedIOException("Cannot accept a connection: " + e.getMessage(), e);
            }
            String allowedClient = accepted.getInetAddress().getHostAddress() + ": ";
            try (Socket socket = accepted) {
                serveConnection(socket, stopped, what -> log.accept(allowedClient + what));
            } catch (EOFException e) {
                log.accept(allowedClient + "hung up");
            } catch (IOException e) {
                log.accept(allowedClient + e.getMessage());
            } catch (CancellationException e) {
                return;
            }
        }
    }

    @Override
    public void close() {
        CloseHelper.quietClose(listener);
    }

    private void serveConnection(Socket socket, BooleanSupplier stopped, Consumer<String> log) throws IOException {
        socket.setSoTimeout(REQUEST_MS);
        socket.setTcpNoDelay(true);
        DataInputStream in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        DataOutputStream out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
        out.writeLong(GREETING);
        out.flush();
        if (in.readLong() != GREETING) {
            throw new IOException("not `tactus bench latency`, or another version");
        }
        int port = address.getPort();
        // Binds the address that the client connected to. On a host with several, a wildcard socket could answer from
        // another.
        LatencyContender.ServerBinding binding = new LatencyContender.ServerBinding(
                socket.getLocalAddress(), port, port == 0 ? 0 : port + 1, socket.getInetAddress());
        try {
            LatencyTrial trial = readRequest(in);
            log.accept(LatencyBench.label(trial.contender()));
            try (LocalTrialServer server = new LocalTrialServer(binding, trial)) {
                out.writeUTF("");
                out.writeShort(server.address().udpPort());
                out.writeShort(server.address().tcpPort());
                out.flush();
                socket.setSoTimeout(POLL_MS);
                takeMarks(in, server, trial.longest(), stopped);
                report(server.finish(), trial, out);
            }
        } catch (IllegalArgumentException | UncheckedIOException | TrialFailure | BindException e) {
            out.writeUTF(String.valueOf(e.getMessage()));
            log.accept(String.valueOf(e.getMessage()));
        }
        out.flush();
    }

    private static LatencyTrial readRequest(DataInputStream in) throws IOException {
        String label = in.readUTF();
        int tickRate = in.readInt();
        int players = in.readInt();
        Duration warmUp = Duration.ofNanos(in.readLong());
        LatencyBench.Options options =
                new LatencyBench.Options(tickRate, players, warmUp, Duration.ofNanos(in.readLong()), in.readLong());
        long ticks = (warmUp.toSeconds() + options.duration().toSeconds()) * tickRate;
        OptionRanges.check("The number of inputs in a row", ticks * players / 2, 0, MAX_INPUTS);
        LatencyContender contender = LatencyBench.labelled(label)
                .orElseThrow(() -> new IllegalArgumentException("There is no such contender"));
        return new LatencyTrial(contender, options, FrameLoop.NONE, warmUp);
    }

    private static void takeMarks(DataInputStream in, TrialServer server, Duration limit, BooleanSupplier stopped)
            throws IOException {
        long deadlineNs = System.nanoTime() + limit.toNanos();
        while (System.nanoTime() - deadlineNs < 0) {
            if (stopped.getAsBoolean()) {
                throw new CancellationException();
            }
            try {
                switch (in.readUnsignedByte()) {
                    case MARK -> server.mark();
                    case FINISH -> {
                        return;
                    }
                    default -> throw new IOException("sent an unknown request");
                }
            } catch (SocketTimeoutException e) {
                server.check();
            }
        }
        throw new TrialFailure("the row was not finished in " + limit.toSeconds() + " s");
    }

    private static void report(TrialServer.ServerMeasurement served, LatencyTrial trial, DataOutputStream out)
            throws IOException {
        out.writeUTF("");
        out.writeLong(served.window().startNs());
        out.writeLong(served.window().endNs());
        out.writeDouble(served.cpuPercent());
        trial.timestamps().writeReceipts(out);
        trial.ticks().write(out);
    }
}
