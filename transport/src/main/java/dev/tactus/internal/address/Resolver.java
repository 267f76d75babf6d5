package dev.tactus.internal.address;

import dev.tactus.internal.loop.Threads;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Knows where to dial. A name is looked up on a thread of its own, and a dial takes the last answer, so a reconnection
 * never waits for a name server. Only the network thread calls it.
 */
public final class Resolver {
    private final AtomicBoolean isLooking = new AtomicBoolean();
    private final HostAndPort server;
    private volatile List<InetAddress> addresses = List.of();
    private volatile String problem = "";
    private @Nullable InetAddress answered;
    private int turn;

    /** Looks nothing up yet. */
    public Resolver(HostAndPort server) {
        this.server = server;
    }

    /** Looks the name up again, unless that is under way, and then runs {@code onDone} on any thread. */
    public void refresh(Runnable onDone) {
        if (server.isLiteral()) {
            lookUp();
        } else if (isLooking.compareAndSet(false, true)) {
            Threads.start("tactus-resolver", () -> {
                lookUp();
                isLooking.set(false);
                onDone.run();
            });
        }
    }

    /** The first port of the address to try, or null if none is known. Addresses take turns until one answers. */
    public @Nullable InetSocketAddress next() {
        List<InetAddress> known = addresses;
        if (known.isEmpty()) {
            return null;
        }
        boolean stays = answered != null && known.contains(answered);
        return new InetSocketAddress(stays ? answered : known.get(Math.floorMod(turn++, known.size())), server.port());
    }

    /** Whether {@link #next} has more than one address to try. */
    public boolean hasChoice() {
        List<InetAddress> known = addresses;
        return known.size() > 1 && (answered == null || !known.contains(answered));
    }

    /** A server answered here, so later dials come here too while the name still has this address. */
    public void onAnswer(InetAddress address) {
        answered = address;
    }

    /** Why no address is known, as part of a sentence, or the empty string. */
    public String problem() {
        return addresses.isEmpty() ? problem : "";
    }

    void onLookup(InetAddress... found) {
        addresses = Arrays.stream(found)
                .filter(address -> !address.isMulticastAddress())
                .map(Resolver::reachable)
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

    /** People dial what a server prints, and a wildcard there means this machine. */
    private static InetAddress reachable(InetAddress address) {
        return address.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : address;
    }
}
