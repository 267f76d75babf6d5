package dev.tactus.internal.address;

import dev.tactus.internal.loop.DaemonThreads;
import dev.tactus.internal.platform.AddressLookup;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the server address for each new connection. Host names are looked up on a separate thread, and a dial uses
 * the latest result, so a reconnection never waits for DNS. The network thread calls every method except {@link
 * #problem}, which any thread may call.
 */
public final class AddressResolver implements AddressLookup {
    private final AtomicBoolean isLooking = new AtomicBoolean();
    private final Set<InetAddress> tried = new HashSet<>();
    private final HostAndPort server;
    private volatile List<InetAddress> addresses = List.of();
    private volatile String problem = "";
    private @Nullable InetAddress answered;

    /** Looks nothing up yet. */
    public AddressResolver(HostAndPort server) {
        this.server = server;
    }

    @Override
    public void refresh(Runnable onDone) {
        if (server.isLiteral()) {
            lookUp();
        } else if (isLooking.compareAndSet(false, true)) {
            DaemonThreads.start("tactus-resolver", () -> {
                lookUp();
                isLooking.set(false);
                onDone.run();
            });
        }
    }

    /**
     * The address and port for a new connection, or null if no address is known yet. The address that answered
     * last time is tried first, and then each of the others in turn.
     */
    @Override
    public @Nullable InetSocketAddress next() {
        List<InetAddress> known = addresses;
        if (known.isEmpty()) {
            return null;
        }
        tried.retainAll(known);
        if (tried.containsAll(known)) {
            tried.clear();
        }
        // Tracks the tried addresses instead of an index, because DNS servers reorder their answers.
        InetAddress next = answered != null && known.contains(answered) && !tried.contains(answered)
                ? answered
                : known.stream()
                        .filter(address -> !tried.contains(address))
                        .findFirst()
                        .orElseThrow();
        tried.add(next);
        return new InetSocketAddress(next, server.port());
    }

    /**
     * The address that answered last, even if DNS has changed since. A snapshot must be downloaded from there, because
     * no other server knows its ticket.
     */
    public @Nullable InetSocketAddress current() {
        return answered == null ? next() : new InetSocketAddress(answered, server.port());
    }

    /** Whether {@link #next} has more than one address to try. */
    public boolean hasChoice() {
        return addresses.size() > 1;
    }

    /** Records that a channel has opened to this address. */
    public void onAnswer(InetAddress address) {
        answered = address;
        tried.clear();
    }

    @Override
    public String problem() {
        return addresses.isEmpty() ? problem : "";
    }

    void onLookup(InetAddress... found) {
        addresses = Arrays.stream(found)
                .filter(address -> !address.isMulticastAddress())
                .map(AddressResolver::reachable)
                .toList();
        problem = addresses.isEmpty() ? server.host() + " is a multicast address" : "";
    }

    private void lookUp() {
        try {
            onLookup(server.resolve());
        } catch (UnknownHostException e) {
            problem = server.isLiteral()
                    ? server.host() + " is not a valid address"
                    : "the name " + server.host() + " does not resolve";
        }
    }

    /** Replaces a wildcard with loopback, since users copy the address that a server prints, such as 0.0.0.0. */
    private static InetAddress reachable(InetAddress address) {
        return address.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : address;
    }
}
