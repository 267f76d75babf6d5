package dev.tactus.internal.simnet;

import dev.tactus.internal.platform.ExtensionFrame;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How one machine is attached to the network. All its sockets share the address and the link. */
final class SimulatedInterface {
    final List<SimulatedSocket> sockets = new ArrayList<>();

    /** The machines whose datagrams this one does not get. */
    final Set<SimulatedInterface> cutFrom = new HashSet<>();

    InetAddress address;
    int largestDatagram = ExtensionFrame.MAX_BYTES;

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
