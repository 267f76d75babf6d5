package dev.tactus.bench.emulator;

import dev.tactus.bench.harness.BenchSockets;
import dev.tactus.bench.harness.OptionRanges;
import dev.tactus.bench.harness.TaskGroup;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.channels.DatagramChannel;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.agrona.CloseHelper;

/**
 * Forwards UDP between clients and a server, adding delay, loss and other faults. The seed decides which
 * datagrams of each socket are affected, given the order in which the sockets first send. It runs on two threads of its
 * own, and is thread-safe.
 *
 * <p>It uses the fault model of the simulated network. Each socket and direction has its own bursts of loss. The bursts
 * and the gaps between them have exponentially distributed lengths.
 */
public final class LinkEmulator implements AutoCloseable {
    private static final int LAST_PORT = 65_535;

    private final TaskGroup tasks = new TaskGroup(() -> false);
    private final DatagramForwarder forwarder;
    private final int port;

    private LinkEmulator(DatagramForwarder forwarder, int port) {
        this.forwarder = forwarder;
        this.port = port;
        tasks.start("emulator-reader", () -> {
            while (!tasks.isStopping()) {
                forwarder.read(TimeUnit.NANOSECONDS.toMillis(TaskGroup.MAX_WAIT_NS));
            }
        });
        tasks.start("emulator-sender", () -> {
            while (!tasks.isStopping()) {
                forwarder.delayQueue().deliver(TaskGroup.MAX_WAIT_NS);
            }
        });
    }

    /**
     * Starts forwarding.
     *
     * @param listen where clients connect; port 0 picks a free one
     * @throws IllegalArgumentException for an address that cannot work
     * @throws UncheckedIOException if the port is taken
     */
    public static LinkEmulator open(
            InetSocketAddress listen, InetSocketAddress server, EmulatedConditions conditions, long seed) {
        return open(listen, server, false, conditions, seed);
    }

    /** The same. With {@code nextPortToo} it also forwards the next port, which stock Aeron's responses need. */
    public static LinkEmulator open(
            InetSocketAddress listen,
            InetSocketAddress server,
            boolean nextPortToo,
            EmulatedConditions conditions,
            long seed) {
        checkAddresses(listen, server);
        List<DatagramChannel> sockets = List.of();
        try {
            sockets = nextPortToo ? BenchSockets.bindPair(listen) : List.of(BenchSockets.bind(listen));
            int port = sockets.get(0).socket().getLocalPort();
            return new LinkEmulator(new DatagramForwarder(sockets, server, conditions, seed), port);
        } catch (IOException e) {
            CloseHelper.quietCloseAll(sockets);
            throw new UncheckedIOException(
                    "Cannot listen on UDP port " + listen.getPort() + " of " + listen.getHostString() + ": "
                            + e.getMessage(),
                    e);
        }
    }

    private static void checkAddresses(InetSocketAddress listen, InetSocketAddress server) {
        for (InetSocketAddress address : List.of(listen, server)) {
            if (address.isUnresolved()) {
                throw new IllegalArgumentException("Cannot find the host " + address.getHostString());
            }
        }
        OptionRanges.check("The port to listen on", listen.getPort(), 0, LAST_PORT);
        OptionRanges.check("The server's port", server.getPort(), 1, LAST_PORT);
        boolean sameHost = listen.getAddress().equals(server.getAddress())
                || server.getAddress().isAnyLocalAddress()
                || (listen.getAddress().isAnyLocalAddress()
                        && server.getAddress().isLoopbackAddress());
        if (sameHost && listen.getPort() == server.getPort()) {
            throw new IllegalArgumentException(
                    "The link emulator would forward port " + listen.getPort() + " to itself");
        }
    }

    /** The port that clients connect to. */
    public int port() {
        return port;
    }

    /** Changes the link for the datagrams that arrive from now on. None overtakes those already under way. */
    public void set(EmulatedConditions conditions) {
        forwarder.set(conditions);
    }

    /** The totals so far. */
    public EmulatorTraffic traffic() {
        return forwarder.traffic();
    }

    /** Throws if the emulator has stopped working. */
    public void check() {
        tasks.check();
    }

    /** Releases threads and sockets. Datagrams still under way are lost. */
    @Override
    public synchronized void close() {
        tasks.stop();
        forwarder.close();
    }
}
