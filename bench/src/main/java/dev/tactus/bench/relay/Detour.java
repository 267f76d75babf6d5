package dev.tactus.bench.relay;

import dev.tactus.bench.rig.Loopback;
import dev.tactus.bench.rig.Problems;
import org.jspecify.annotations.Nullable;

/** The way to a server on loopback: through a relay if the link has conditions, and otherwise straight there. */
public final class Detour implements AutoCloseable {
    private final @Nullable Relay relay;
    private final int port;

    /** Opens the way to the first of a server's ports. */
    public Detour(int serverPort, Conditions link, long seed) {
        relay = link.isDirect() ? null : Relay.open(Loopback.address(0), Loopback.address(serverPort), link, seed);
        port = relay == null ? serverPort : relay.port();
    }

    /** The port that clients dial. */
    public int port() {
        return port;
    }

    /** What the relay itself did to the figures, or the empty string. */
    public String problem() {
        if (relay == null) {
            return "";
        }
        relay.check();
        return Problems.count(relay.traffic().overloaded(), "datagrams that the relay could not carry");
    }

    @Override
    public void close() {
        if (relay != null) {
            relay.close();
        }
    }
}
