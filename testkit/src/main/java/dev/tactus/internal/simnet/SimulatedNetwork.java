package dev.tactus.internal.simnet;

import dev.tactus.internal.secure.DerivedKeys;
import java.net.InetAddress;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Servers, clients and relays on virtual time, on the caller's thread. Time jumps from one deadline or delivery to the
 * next, and the same seed and calls give the same run. It is for tests only: its keys are predictable.
 *
 * <pre>{@code
 * SimulatedNetwork network = new SimulatedNetwork(seed);
 * Server<World> server = network.server().host(GAME, ServerOptions.of(settings));
 * Conditions lossy = Conditions.roundTrip(Duration.ofMillis(50)).withLoss(0.05);
 * Client<World> ann = network.newClient(lossy).join(GAME, ClientOptions.named("Ann"));
 * ann.send(command);
 * network.run(Duration.ofSeconds(10));
 * }</pre>
 *
 * <p>Time passes in {@link #run}, and in the calls of a server or client that would block. What a poll throws comes out
 * of that call. In steady state nothing here allocates.
 */
public final class SimulatedNetwork {
    private static final int FIRST_FREE_PORT = 10_000;
    private static final int FREE_PORTS = 50_000;

    final VirtualScheduler scheduler = new VirtualScheduler();
    final Routing routing = new Routing(scheduler);
    final Int2ObjectHashMap<SimulatedChannel> channels = new Int2ObjectHashMap<>();
    final DerivedKeys keys = new DerivedKeys();
    final SplittableRandom random;
    int lastChannelId;

    private ServerNode server;
    private int addresses;
    private int ports;

    /** A network with a machine for the server, and no clients yet. */
    public SimulatedNetwork(long seed) {
        random = new SplittableRandom(seed);
        server = new ServerNode(this, new SimulatedInterface(SimulatedAddresses.FIRST_SERVER));
    }

    /** The machine that clients dial unless they name another. */
    public ServerNode server() {
        return server;
    }

    /** Crashes the server's machine, and puts a fresh one at its address. */
    public ServerNode replaceServer() {
        return replaceServer(server);
    }

    /** Crashes a server's machine, and puts a fresh one at its address and on its link. */
    public ServerNode replaceServer(ServerNode old) {
        old.crash();
        ServerNode fresh = new ServerNode(this, old.machine());
        server = old.equals(server) ? fresh : server;
        return fresh;
    }

    /** Adds a machine for another server, on a perfect link. */
    public ServerNode newServer() {
        return new ServerNode(this, new SimulatedInterface(newAddress()));
    }

    /** Adds a machine for another server, with these conditions in both directions. */
    public ServerNode newServer(Conditions conditions) {
        ServerNode added = newServer();
        added.set(conditions);
        return added;
    }

    /** Adds a machine for plain datagrams, on a perfect link. */
    public DatagramNode newDatagramNode() {
        return new DatagramNode(this, new SimulatedInterface(newAddress()));
    }

    /** Crashes such a machine, and puts a fresh one at its address and on its link. */
    public DatagramNode replace(DatagramNode old) {
        old.crash();
        return new DatagramNode(this, old.machine());
    }

    /** Adds a NAT, for machines to {@linkplain Node#moveBehind move behind}. */
    public Router newRouter(Router.Kind kind) {
        Router router = new Router(newAddress(), kind);
        routing.routers.put(router.address(), router);
        return router;
    }

    /** Drops every datagram between two machines, or ends that. Both still reach the others. */
    public void setCut(Node one, Node other, boolean cut) {
        setOneWayCut(one, other, cut);
        setOneWayCut(other, one, cut);
    }

    /** As {@link #setCut}, in one direction. */
    public void setOneWayCut(Node from, Node to, boolean cut) {
        if (cut) {
            to.machine().largestFrom.put(from.machine(), 0);
        } else {
            to.machine().largestFrom.remove(from.machine());
        }
    }

    /** Drops longer datagrams between two machines, as a tunnel may. Ending a cut between them ends this too. */
    public void setLargestDatagram(Node one, Node other, int bytes) {
        one.machine().largestFrom.put(other.machine(), bytes);
        other.machine().largestFrom.put(one.machine(), bytes);
    }

    /** Shows every datagram to an observer, or ends that. */
    public void setObserver(@Nullable TrafficObserver observer) {
        routing.observer = observer;
    }

    /** Adds a machine for one client, with these conditions in both directions. */
    public ClientNode newClient(Conditions conditions) {
        return new ClientNode(this, conditions, random.nextLong());
    }

    /** The virtual time since the network was created. Each machine's own clock has another origin, and may drift. */
    public long elapsedNs() {
        return scheduler.nowNs();
    }

    /** Lets time pass. */
    public void run(Duration length) {
        runNs(length.toNanos());
    }

    /** As {@link #run}. */
    public void runNs(long lengthNs) {
        scheduler.run(() -> false, scheduler.nowNs() + lengthNs);
    }

    /** Lets time pass until the condition holds, and returns false if it still does not after the limit. */
    public boolean runUntil(BooleanSupplier condition, Duration limit) {
        return scheduler.run(condition, scheduler.nowNs() + limit.toNanos());
    }

    /** Runs an action after a delay, outside any machine. */
    public void after(Duration delay, Runnable action) {
        scheduler.schedule(ScheduledAction.of(action), scheduler.nowNs() + delay.toNanos());
    }

    /**
     * Makes the calling simulated thread take this much longer, as a slow step would. Other threads are not delayed.
     */
    public void spendNs(long lengthNs) {
        scheduler.spend(lengthNs);
    }

    InetAddress newAddress() {
        return SimulatedAddresses.of(10, ++addresses);
    }

    /** A port that differs from those of other machines, since machines may share an address. */
    int newPort() {
        return FIRST_FREE_PORT + ports++ % FREE_PORTS;
    }
}
