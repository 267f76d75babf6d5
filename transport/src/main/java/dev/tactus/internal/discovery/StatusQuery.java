package dev.tactus.internal.discovery;

import dev.tactus.internal.address.HostAndPort;
import dev.tactus.internal.loop.Deadlines;
import dev.tactus.match.ServerInfo;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;

/** Asks one server for its status, on the caller's thread. */
public final class StatusQuery {
    private static final long REPEAT_NS = 250_000_000;
    private static final int MAX_ADDRESSES = 8;

    private StatusQuery() {}

    /**
     * Asks every address of the name, again and again, until one answers.
     *
     * @throws UncheckedIOException with a plain message, if the name is unknown or the time is up
     */
    public static ServerInfo ask(HostAndPort server, long timeoutNs) {
        List<InetSocketAddress> addresses = lookUp(server);
        try (QuerySocket socket = new QuerySocket(false)) {
            long endNs = Deadlines.after(timeoutNs);
            do {
                socket.ask(addresses);
                long repeatNs = Deadlines.earlier(endNs, Deadlines.after(REPEAT_NS));
                while (socket.receive(repeatNs)) {
                    List<ServerInfo> found = socket.servers();
                    if (!found.isEmpty()) {
                        return found.get(0);
                    }
                }
            } while (!Deadlines.isDue(endNs, System.nanoTime()));
        }
        String message =
                "No server answered at " + server + ". It may be down, behind a firewall, or have queries turned off.";
        throw new UncheckedIOException(message, new SocketTimeoutException(message));
    }

    private static List<InetSocketAddress> lookUp(HostAndPort server) {
        List<InetSocketAddress> addresses;
        try {
            addresses = Arrays.stream(server.resolve())
                    .filter(address -> !address.isMulticastAddress())
                    .limit(MAX_ADDRESSES)
                    .map(address -> new InetSocketAddress(address, server.port()))
                    .toList();
        } catch (UnknownHostException e) {
            throw new UncheckedIOException("The name " + server.host() + " does not resolve.", e);
        }
        if (addresses.isEmpty()) {
            String message = server.host() + " is a multicast address, and so no server's.";
            throw new UncheckedIOException(message, new UnknownHostException(message));
        }
        return addresses;
    }
}
