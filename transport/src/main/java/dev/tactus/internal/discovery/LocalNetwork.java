package dev.tactus.internal.discovery;

import java.lang.System.Logger.Level;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A network that this machine is attached to.
 *
 * @param address the machine's own address there
 * @param device the index of the interface
 */
record LocalNetwork(InetAddress address, int prefixBits, int device) {
    /** The UDP port that all discoverable servers of a machine share. */
    static final int DISCOVERY_PORT = 24_737;

    private static final System.Logger LOG = System.getLogger(LocalNetwork.class.getName());
    private static final int MAX_NETWORKS = 64;

    /** Smaller IPv4 networks have no broadcast address. */
    private static final int MAX_PREFIX_BITS = 30;

    /** ff02::1, which every machine of a link hears without joining a group. */
    private static final byte[] ALL_NODES = {(byte) 0xFF, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};

    /** The networks of the interfaces that are up, without loopback. This can block for a while. */
    static List<LocalNetwork> scan() {
        List<LocalNetwork> networks = new ArrayList<>();
        try {
            for (NetworkInterface device : Collections.list(NetworkInterface.getNetworkInterfaces())) {
                if (device.isUp() && !device.isLoopback()) {
                    for (InterfaceAddress own : device.getInterfaceAddresses()) {
                        networks.add(
                                new LocalNetwork(own.getAddress(), own.getNetworkPrefixLength(), device.getIndex()));
                    }
                }
            }
        } catch (SocketException e) {
            LOG.log(Level.DEBUG, "Cannot list this machine's networks", e);
        }
        return networks.stream()
                .filter(network -> network.address() instanceof Inet6Address
                        || (network.prefixBits() > 0 && network.prefixBits() <= MAX_PREFIX_BITS))
                .toList();
    }

    /** Where a request reaches every server on the machine's networks. */
    static List<InetSocketAddress> broadcastAddresses() {
        // Two IPv6 addresses are equal whatever their interfaces, so the text tells them apart.
        List<String> seen = new ArrayList<>();
        List<InetSocketAddress> targets = new ArrayList<>();
        for (LocalNetwork network : scan()) {
            InetAddress everybody = network.everybody();
            if (targets.size() < MAX_NETWORKS && !seen.contains(everybody.getHostAddress())) {
                seen.add(everybody.getHostAddress());
                targets.add(new InetSocketAddress(everybody, DISCOVERY_PORT));
            }
        }
        return targets;
    }

    /** Whether an address is a neighbour's on this network, with no router in between. */
    boolean contains(InetAddress other) {
        if (address instanceof Inet4Address) {
            return other instanceof Inet4Address && (bits(other) | hostMask()) == (bits(address) | hostMask());
        }
        return other instanceof Inet6Address ipv6 && ipv6.isLinkLocalAddress() && ipv6.getScopeId() == device;
    }

    private InetAddress everybody() {
        try {
            return address instanceof Inet4Address
                    ? InetAddress.getByAddress(ByteBuffer.allocate(Integer.BYTES)
                            .putInt(bits(address) | hostMask())
                            .array())
                    : Inet6Address.getByAddress(null, ALL_NODES, device);
        } catch (UnknownHostException e) {
            throw new AssertionError("The length of the address is fixed", e);
        }
    }

    private int hostMask() {
        return -1 >>> prefixBits;
    }

    private static int bits(InetAddress ipv4) {
        return ByteBuffer.wrap(ipv4.getAddress()).getInt();
    }
}
