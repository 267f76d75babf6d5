package dev.tactus.bench.relay;

import dev.tactus.bench.rig.Crew;
import dev.tactus.bench.rig.Ranges;
import dev.tactus.bench.rig.Sockets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.channels.DatagramChannel;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.agrona.CloseHelper;

/**
 * Carries UDP between clients and both ports of a server, through a bad link. The seed fixes the fate of each socket's
 * datagrams, given the order in which sockets first speak. It runs on two threads of its own, and is thread-safe.
 */
public final class Relay implements AutoCloseable {
    private static final int LAST_PAIR = 65_534;

    private final Crew crew = new Crew(() -> false);
    private final Switchboard switchboard;
    private final int port;

    private Relay(Switchboard switchboard, int port) {
        this.switchboard = switchboard;
        this.port = port;
        crew.start("relay-reader", () -> {
            while (!crew.isStopping()) {
                switchboard.read(TimeUnit.NANOSECONDS.toMillis(Crew.MAX_WAIT_NS));
            }
        });
        crew.start("relay-sender", () -> {
            while (!crew.isStopping()) {
                switchboard.delayLine().deliver(Crew.MAX_WAIT_NS);
            }
        });
    }

    /**
     * Starts relaying.
     *
     * @param listen the first of two ports for clients; port 0 picks a free pair
     * @param server the first of the server's two ports
     * @throws IllegalArgumentException for an address that cannot work
     * @throws UncheckedIOException if the ports are taken
     */
    public static Relay open(InetSocketAddress listen, InetSocketAddress server, Conditions conditions, long seed) {
        checkAddresses(listen, server);
        List<DatagramChannel> sockets = List.of();
        try {
            sockets = Sockets.bindPair(listen);
            int port = sockets.get(0).socket().getLocalPort();
            return new Relay(new Switchboard(sockets, server, conditions, seed), port);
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
        Ranges.check("The port to listen on", listen.getPort(), 0, LAST_PAIR);
        Ranges.check("The server's port", server.getPort(), 1, LAST_PAIR);
        boolean sameHost = listen.getAddress().equals(server.getAddress())
                || server.getAddress().isAnyLocalAddress()
                || (listen.getAddress().isAnyLocalAddress()
                        && server.getAddress().isLoopbackAddress());
        if (sameHost && listen.getPort() != 0 && Math.abs(listen.getPort() - server.getPort()) < 2) {
            throw new IllegalArgumentException("The relay and the server each use two ports in a row, so "
                    + listen.getPort() + " and " + server.getPort() + " overlap");
        }
    }

    /** The first of the two ports that clients dial. */
    public int port() {
        return port;
    }

    /** Changes the link for the datagrams that arrive from now on. None overtakes those already under way. */
    public void set(Conditions conditions) {
        switchboard.set(conditions);
    }

    /** The totals so far. */
    public Traffic traffic() {
        return switchboard.traffic();
    }

    /** Throws if the relay has stopped working. */
    public void check() {
        crew.check();
    }

    /** Releases threads and sockets. Datagrams still under way are lost. */
    @Override
    public synchronized void close() {
        crew.stop();
        switchboard.close();
    }
}
