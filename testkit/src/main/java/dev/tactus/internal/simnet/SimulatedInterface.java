package dev.tactus.internal.simnet;

import java.net.InetAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How one machine is attached to the network. All its sockets share the address and the link. */
final class SimulatedInterface {
    final List<SimulatedSocket> sockets = new ArrayList<>();

    /** The longest datagram that arrives from each of some machines. It is 0 for one that is cut off. */
    final Map<SimulatedInterface, Integer> largestFrom = new HashMap<>();

    InetAddress address;

    @Nullable
    Router router;

    /** The link's directions, or null while it is perfect. */
    @Nullable
    Route up;

    @Nullable
    Route down;

    SimulatedInterface(InetAddress address) {
        this.address = address;
    }

    /** Takes a new address. The sockets keep their ports. */
    void move(InetAddress value, @Nullable Router behind) {
        address = value;
        router = behind;
        sockets.forEach(socket -> socket.bind(socket.address().getPort()));
    }
}
