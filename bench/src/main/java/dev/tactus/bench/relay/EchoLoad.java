package dev.tactus.bench.relay;

import dev.tactus.bench.harness.TrialFailure;
import dev.tactus.internal.relay.ForwardHeader;
import dev.tactus.internal.relay.GuestAllocation;
import dev.tactus.internal.relay.HostRegistration;
import dev.tactus.internal.relay.RelayEnd;
import dev.tactus.internal.secure.Identity;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.HdrHistogram.Histogram;
import org.agrona.CloseHelper;

/**
 * Guests that each send a datagram a tick, evenly spread, and a host that answers each. One spinning thread plays them
 * all, with the product's own ends of the relay's protocol. The loop is open: a datagram carries the time at which it
 * was due.
 */
final class EchoLoad implements AutoCloseable {
    /** About what an Arena player sends and gets in a tick, with Aeron's header. */
    private static final int UP_BYTES = ForwardHeader.BYTES + 100;

    private static final int DOWN_BYTES = ForwardHeader.BYTES + 200;
    private static final long SET_UP_NS = TimeUnit.SECONDS.toNanos(20);
    private static final long DRAIN_NS = TimeUnit.SECONDS.toNanos(2);

    private final List<BarePeer> sockets = new ArrayList<>();
    private final List<GuestAllocation> guests = new ArrayList<>();
    private final InetSocketAddress relay;
    private final BooleanSupplier isCancelled;
    private final BarePeer hostSocket;
    private final HostRegistration host;
    private final InetSocketAddress hostAddress;
    private Histogram timesNs = new Histogram(3);
    private long answers;

    /**
     * One stretch of load.
     *
     * @param timesNs from when a guest's datagram was due until the host had it
     * @param lost datagrams whose answer did not come
     */
    record Result(Histogram timesNs, long lost) {}

    EchoLoad(InetSocketAddress relay, BooleanSupplier isCancelled) throws IOException {
        this.relay = relay;
        this.isCancelled = isCancelled;
        hostSocket = new BarePeer(relay);
        hostAddress = hostSocket.address();
        host = HostRegistration.ofOwner(hostSocket, new Identity(new byte[32]), "bench", "", "", false);
    }

    /** Registers the host and this many guests. */
    void connect(int players) throws IOException {
        long limitNs = System.nanoTime() + SET_UP_NS;
        while (host.state() != RelayEnd.State.READY) {
            serve(limitNs);
        }
        while (guests.size() < players) {
            BarePeer socket = new BarePeer(relay);
            sockets.add(socket);
            GuestAllocation guest = new GuestAllocation(socket, host.code().orElseThrow(), false);
            guests.add(guest);
            while (guest.state() != RelayEnd.State.READY) {
                serve(limitNs);
            }
        }
    }

    /** Sends for a while, through the relay or straight to the host. */
    Result run(boolean isRelayed, int tickRate, Duration length) throws IOException {
        timesNs = new Histogram(3);
        answers = 0;
        double gapNs = 1e9 / tickRate / guests.size();
        long count = Math.round(length.toNanos() / gapNs);
        long startNs = System.nanoTime();
        for (long sent = 0; sent < count; sent++) {
            long dueNs = startNs + (long) (sent * gapNs);
            int index = (int) (sent % guests.size());
            serveGuest(index);
            do {
                serveHost();
            } while (System.nanoTime() - dueNs < 0);
            BarePeer socket = sockets.get(index);
            guests.get(index).wrap(socket.buffer(), 0, UP_BYTES - ForwardHeader.BYTES);
            socket.buffer().putLong(ForwardHeader.BYTES, dueNs);
            socket.sendBuffer(UP_BYTES, isRelayed ? relay : hostAddress);
            serveHost();
            if (index == 0 && isCancelled.getAsBoolean()) {
                throw new CancellationException();
            }
        }
        long endNs = System.nanoTime() + DRAIN_NS;
        while (answers < count && System.nanoTime() - endNs < 0) {
            serveAll();
        }
        return new Result(timesNs, Math.abs(count - answers));
    }

    @Override
    public void close() {
        CloseHelper.quietCloseAll(sockets);
        CloseHelper.quietClose(hostSocket);
    }

    private void serve(long limitNs) throws IOException {
        if (isCancelled.getAsBoolean()) {
            throw new CancellationException();
        } else if (System.nanoTime() - limitNs > 0) {
            throw new TrialFailure("the relay did not take every player in time");
        }
        serveAll();
    }

    private void serveAll() throws IOException {
        serveHost();
        for (int i = 0; i < guests.size(); i++) {
            serveGuest(i);
        }
    }

    private void serveHost() throws IOException {
        for (InetSocketAddress from = hostSocket.receive(); from != null; from = hostSocket.receive()) {
            long nowNs = System.nanoTime();
            if (!from.equals(relay) || host.onDatagram(hostSocket.buffer(), 0, hostSocket.length(), nowNs)) {
                timesNs.recordValue(nowNs - hostSocket.buffer().getLong(ForwardHeader.BYTES));
                host.wrap(hostSocket.buffer(), 0, DOWN_BYTES - ForwardHeader.BYTES, host.guestId());
                hostSocket.sendBuffer(DOWN_BYTES, from);
            }
        }
        host.work(System.nanoTime());
    }

    private void serveGuest(int index) throws IOException {
        BarePeer socket = sockets.get(index);
        GuestAllocation guest = guests.get(index);
        long nowNs = System.nanoTime();
        for (InetSocketAddress from = socket.receive(); from != null; from = socket.receive()) {
            if (!from.equals(relay) || guest.onDatagram(socket.buffer(), 0, socket.length(), nowNs)) {
                answers++;
            }
        }
        guest.work(nowNs);
    }
}
