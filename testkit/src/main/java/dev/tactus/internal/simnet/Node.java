package dev.tactus.internal.simnet;

import java.time.Duration;

/**
 * One machine of a {@link SimulatedNetwork}, which runs one server or client, and the things that can happen to it. Its game
 * loop polls by itself: whenever there is work, unless it is given a frame time.
 */
public abstract sealed class Node permits ClientNode, ServerNode {
    Node() {}

    abstract SimulatedPlatform platform();

    /**
     * Sets the machine's clock, which otherwise has a random origin and no drift. Call it before the machine is used.
     *
     * @param nowNs what it reads now
     * @param drift by which share it runs fast, or slow if negative; at most a half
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

    /** Ends the process for good, without a word to anybody. */
    public final void crash() {
        platform().stop();
    }

    /** How many channels the engine holds. */
    public final int channels() {
        return platform().channels;
    }

    /** How often the engine's network work has run: the measure of its CPU use here. */
    public final long cycles() {
        return platform().cycles;
    }
}
