package dev.tactus.internal.simnet;

import java.time.Duration;

/**
 * One machine of a {@link SimulatedNetwork}, which runs one server or client, and the faults that a test can give it.
 * Its game thread polls whenever there is work, or once a frame after {@link #setFrameTime}.
 */
public abstract sealed class Node permits ClientNode, ServerNode {
    Node() {}

    abstract SimulatedPlatform platform();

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
        platform().freeze(length.toNanos(), false);
    }

    /** Stops every thread and the clock too, as closing a laptop does. Datagrams are lost meanwhile. */
    public final void suspend(Duration length) {
        platform().freeze(length.toNanos(), true);
    }

    /** Kills the process. Its peers are not told. */
    public final void crash() {
        platform().stop();
    }

    /** How many channels the engine holds. */
    public final int channels() {
        return platform().channels;
    }

    /** How many duty cycles the engine's network thread has run. Tests use it in place of CPU time. */
    public final long cycles() {
        return platform().cycles;
    }
}
