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
 * Forwards UDP between clients and both ports of a server, adding delay, loss and other faults. The seed decides which
 * datagrams of each socket are affected, given the order in which the sockets first send. It runs on two threads of its
 * own, and is thread-safe.
 */
public final class LinkEmulator implements AutoCloseable {
    private static final int LAST_PAIR = 65_534;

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
     * @param listen the first of two ports for clients; port 0 picks a free pair
     * @param server the first of the server's two ports
     * @throws IllegalArgumentException for an address that cannot work
     * @throws UncheckedIOException if the ports are taken
     */
    public static LinkEmulator open(
            InetSocketAddress listen, InetSocketAddress server, EmulatedConditions conditions, long seed) {
        checkAddresses(listen, server);
        List<DatagramChannel> sockets = List.of();
        try {
            sockets = BenchSockets.bindPair(listen);
            int port = sockets.get(0).socket().getLocalPort();
            return new LinkEmulator(new DatagramForwarder(sockets, server, conditions, seed), port);
        } catch (IOException e) {
            CloseHelper.quietCloseAll(sockets);
            throw new UncheckedIOException(
                    "Cannot listen on UDP ports " + listen.getPort() + " and " + (listen.getPort() + 1) + " of "
                            + listen.getHostString() + ": " + e.getMessage(),
                    e);
        }
    }

    private static void checkAddresses(InetSocketAddress listen, InetSocketAddress server) {
        for (InetSocketAddress address : List.of(listen, server)) {
            if (address.isUnresolved()) {
                throw new IllegalArgumentException("Cannot find the host " + address.getHostString());
            }
        }
        OptionRanges.check("The port to listen on", listen.getPort(), 0, LAST_PAIR);
        OptionRanges.check("The server's port", server.getPort(), 1, LAST_PAIR);
        boolean sameHost = listen.getAddress().equals(server.getAddress())
                || server.getAddress().isAnyLocalAddress()
                || (listen.getAddress().isAnyLocalAddress()
                        && server.getAddress().isLoopbackAddress());
        if (sameHost && listen.getPort() != 0 && Math.abs(listen.getPort() - server.getPort()) < 2) {
            throw new IllegalArgumentException("The link emulator and the server each use two ports in a row, so "
                    + listen.getPort() + " and " + server.getPort() + " overlap");
        }
    }

    /** The first of the two ports that clients connect to. */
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
