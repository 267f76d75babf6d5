package dev.tactus.internal.simnet;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * One machine of a {@link SimulatedNetwork}, which runs one server or client, and the faults that a test can give it.
 * Its game thread polls whenever there is work, or once a frame after {@link #setFrameTime}.
 */
public abstract sealed class Node permits ClientNode, DatagramNode, ServerNode {
    /** The servers that the machine's client has started in its own process. */
    final List<SimulatedPlatform> startedServers = new ArrayList<>();

    Node() {}

    abstract SimulatedPlatform platform();

    /** The machine's own address, which is a private one behind a router. */
    public final InetAddress address() {
        return machine().address;
    }

    /** The address of its socket. */
    public final InetSocketAddress socketAddress() {
        return platform().socket.address();
    }

    /** The address of its socket as text, for dialling. */
    public final String name() {
        return SimulatedAddresses.format(socketAddress());
    }

    /** The direction of its link that leaves the machine. */
    public final Route up() {
        if (machine().up == null) {
            machine().up = perfectRoute();
        }
        return machine().up;
    }

    /** The direction of its link that arrives. */
    public final Route down() {
        if (machine().down == null) {
            machine().down = perfectRoute();
        }
        return machine().down;
    }

    /** Changes the conditions of its link in both directions. */
    public final void set(Conditions conditions) {
        up().set(conditions);
        down().set(conditions);
    }

    /** Makes both directions lose every datagram, or ends that. */
    public final void setCut(boolean cut) {
        up().set(up().conditions().withCut(cut));
        down().set(down().conditions().withCut(cut));
    }

    /** Moves the machine to a new private address behind a router. Nobody is told. */
    public final void moveBehind(Router router) {
        machine().move(platform().network.newAddress(), router);
    }

    /**
     * Sets the machine's clock, which otherwise has a random origin and no drift. Call it before the machine is used.
     *
     * @param nowNs the time that the clock shows now
     * @param drift the share by which it runs fast, or slow if negative: -0.5 to 0.5
     */
    public final void setClock(long nowNs, double drift) {
        if (!(Math.abs(drift) <= 0.5)) {
            throw new IllegalArgumentException("The drift must be from -0.5 to 0.5, not " + drift);
        }
        platform().clock.set(platform().scheduler.nowNs(), nowNs, drift);
    }

    /** Makes the game poll once a frame. With zero it polls whenever there is work. */
    public final void setFrameTime(Duration frame) {
        platform().gameThread.frameNs = frame.toNanos();
    }

    /** Sets how long each key exchange, compression or admission waits before it runs: 1 ms at first. */
    public final void setSlowWorkDelay(Duration delay) {
        platform().slowWork.delayNs = delay.toNanos();
        platform().handshakeWork.delayNs = delay.toNanos();
    }

    /** Makes the machine's channels refuse this share of the datagrams that the engine offers them. */
    public final void setBackPressure(double share) {
        platform().backPressure = share;
    }

    /** Runs an action on the game's thread, as soon after the delay as that is free, and never after a crash. */
    public final void after(Duration delay, Runnable action) {
        platform().gameThread.after(delay.toNanos(), action);
    }

    /** Keeps the game from polling, as a level load does. A background network thread works on. */
    public final void stall(Duration length) {
        platform().gameThread.stall(length.toNanos());
    }

    /** Stops every thread, while the clock runs on and datagrams pile up in the socket. */
    public final void freeze(Duration length) {
        process().forEach(platform -> platform.freeze(length.toNanos(), false));
    }

    /** Stops every thread and the clock too, as closing a laptop does. Datagrams are lost meanwhile. */
    public final void suspend(Duration length) {
        process().forEach(platform -> platform.freeze(length.toNanos(), true));
    }

    /** Kills the process. Its peers are not told. */
    public final void crash() {
        process().forEach(SimulatedPlatform::stop);
    }

    /** How many channels the engine holds. */
    public final int channels() {
        return platform().channels;
    }

    /** How many duty cycles the engine's network thread has run. Tests use it in place of CPU time. */
    public final long cycles() {
        return platform().cycles;
    }

    final SimulatedInterface machine() {
        return platform().socket.machine;
    }

    private Stream<SimulatedPlatform> process() {
        return Stream.concat(Stream.of(platform()), startedServers.stream());
    }

    private Route perfectRoute() {
        return new Route(
                Conditions.roundTrip(Duration.ZERO), platform().network.random.nextLong());
    }
}
