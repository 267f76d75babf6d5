package dev.tactus.internal.simnet;

import dev.tactus.internal.secure.DerivedKeys;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;

/**
 * A server and its clients on virtual time, on the caller's thread. Time jumps from one deadline or delivery to the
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
    final VirtualScheduler scheduler = new VirtualScheduler();
    final SimulatedDatagram.Pool datagrams = new SimulatedDatagram.Pool(scheduler);
    final DerivedKeys keys = new DerivedKeys();
    final SplittableRandom random;

    private ServerNode server;
    private int addresses;

    /** A network with a machine for the server, and no clients yet. */
    public SimulatedNetwork(long seed) {
        random = new SplittableRandom(seed);
        server = new ServerNode(this);
    }

    /** The machine that clients dial now. */
    public ServerNode server() {
        return server;
    }

    /** Crashes the server's machine, and puts a fresh one at its address. */
    public ServerNode replaceServer() {
        server.crash();
        server = new ServerNode(this);
        return server;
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
        addresses++;
        byte[] bytes = {10, (byte) (addresses >> 16), (byte) (addresses >> 8), (byte) addresses};
        try {
            return InetAddress.getByAddress(bytes);
        } catch (UnknownHostException e) {
            throw new IllegalStateException("Four bytes are an address", e);
        }
    }
}
