package dev.tactus.internal.simnet;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Carries datagrams between sockets: over the sender's link, out through its router, in through the receiver's, and over
 * the receiver's link. It reuses delivered datagrams, so that a network in steady state allocates nothing.
 */
final class Routing {
    /** How long a datagram takes on loopback, or between two machines whose links are perfect. */
    private static final long LOCAL_NS = 50_000;

    private static final int ALIGNMENT = 32;
    private static final int UDP_AND_IP_HEADER_BYTES = 28;

    final Map<InetSocketAddress, SimulatedSocket> sockets = new HashMap<>();
    final Map<InetAddress, Router> routers = new HashMap<>();

    @Nullable
    TrafficObserver observer;

    private final ArrayDeque<SimulatedDatagram> free = new ArrayDeque<>();
    private final VirtualScheduler scheduler;

    Routing(VirtualScheduler scheduler) {
        this.scheduler = scheduler;
    }

    /** What a datagram counts for, against a line's rate or a new address's credit. */
    static int payloadBytes(int length) {
        return BitUtil.align(length + Long.BYTES, ALIGNMENT);
    }

    void send(SimulatedSocket from, DirectBuffer bytes, int offset, int length, InetSocketAddress to) {
        SimulatedInterface machine = from.machine;
        if (observer != null) {
            observer.onSent(from.address(), to, length);
        }
        // InetAddress.isLoopbackAddress would allocate.
        boolean isLoopback = to.getAddress().equals(from.loopback().getAddress());
        for (int i = 0; i < machine.sockets.size(); i++) {
            SimulatedSocket local = machine.sockets.get(i);
            if (to.equals(isLoopback ? local.loopback() : local.address())) {
                deliver(local, isLoopback ? from.loopback() : from.address(), bytes, offset, length, LOCAL_NS);
                return;
            }
        }
        if (isLoopback) {
            return;
        }
        SimulatedSocket neighbour = sockets.get(to);
        Router router = machine.router;
        boolean staysInside = router == null || (neighbour != null && router.equals(neighbour.machine.router));
        InetSocketAddress source = router == null || staysInside
                ? from.address()
                : router.translateOut(from.address(), to, scheduler.nowNs());
        SimulatedDatagram datagram = take(source, to, bytes, offset, length);
        datagram.sender = machine;
        if (machine.up == null) {
            enter(datagram, LOCAL_NS);
        } else {
            travel(machine.up, datagram);
        }
    }

    /** Makes a datagram arrive after a delay, whatever the conditions. */
    void deliver(
            SimulatedSocket to, InetSocketAddress source, DirectBuffer bytes, int offset, int length, long delayNs) {
        SimulatedDatagram datagram = take(source, to.address(), bytes, offset, length);
        datagram.receiver = to;
        scheduler.schedule(datagram, scheduler.nowNs() + delayNs);
    }

    /** A datagram has come to the end of a link. */
    void onHop(SimulatedDatagram datagram) {
        SimulatedSocket receiver = datagram.receiver;
        if (receiver == null) {
            enter(datagram, 0);
        } else if (receiver.reader != null && receiver.address().equals(datagram.destination())) {
            receiver.reader.arrive(datagram);
        } else {
            recycle(datagram);
        }
    }

    void recycle(SimulatedDatagram datagram) {
        datagram.sender = null;
        datagram.receiver = null;
        free.push(datagram);
    }

    /** Finds the receiver and takes its link, or else the given time. */
    private void enter(SimulatedDatagram datagram, long perfectLinkNs) {
        SimulatedInterface sender = Objects.requireNonNull(datagram.sender);
        Router router = routers.get(datagram.destination().getAddress());
        InetSocketAddress to = router == null
                ? datagram.destination()
                : router.translateIn(datagram.destination(), datagram.source(), scheduler.nowNs());
        SimulatedSocket receiver = to == null ? null : sockets.get(to);
        if (receiver == null || !reaches(sender, router, receiver.machine, datagram.length)) {
            recycle(datagram);
            return;
        }
        datagram.address(datagram.source(), receiver.address());
        datagram.receiver = receiver;
        if (receiver.machine.down != null) {
            travel(receiver.machine.down, datagram);
        } else if (perfectLinkNs > 0) {
            scheduler.schedule(datagram, scheduler.nowNs() + perfectLinkNs);
        } else {
            onHop(datagram);
        }
    }

    private static boolean reaches(
            SimulatedInterface from, @Nullable Router through, SimulatedInterface to, int length) {
        boolean isNeighbour = Objects.equals(from.router, to.router);
        boolean isRouted = through == null ? to.router == null || isNeighbour : !isNeighbour;
        Integer largest = to.largestFrom.get(from);
        return isRouted && (largest == null || length <= largest);
    }

    private void travel(Route route, SimulatedDatagram datagram) {
        int copies = route.send(payloadBytes(datagram.length) + UDP_AND_IP_HEADER_BYTES, scheduler.nowNs());
        if (copies == 0) {
            recycle(datagram);
            return;
        }
        scheduler.schedule(datagram, route.arrivalNs(0));
        if (copies > 1) {
            SimulatedDatagram copy = take(
                    datagram.source(),
                    datagram.destination(),
                    datagram.buffer,
                    SimulatedDatagram.OFFSET,
                    datagram.length);
            copy.sender = datagram.sender;
            copy.receiver = datagram.receiver;
            scheduler.schedule(copy, route.arrivalNs(1));
        }
    }

    private SimulatedDatagram take(
            InetSocketAddress source, InetSocketAddress destination, DirectBuffer bytes, int offset, int length) {
        SimulatedDatagram datagram = free.isEmpty() ? new SimulatedDatagram(this) : free.pop();
        datagram.address(source, destination);
        datagram.length = length;
        datagram.buffer.putBytes(SimulatedDatagram.OFFSET, bytes, offset, length);
        return datagram;
    }
}
