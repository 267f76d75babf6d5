package dev.tactus.internal.platform;

import java.nio.ByteBuffer;
import java.util.concurrent.Executor;

/**
 * Runs one agent: on Aeron and real time, or on a simulated network. With inline threading the network thread is the
 * caller's, and works only inside {@link #receive}, {@link #work} and {@link #close}.
 */
public interface Platform {
    /** The monotonic clock whose readings the agent and the receivers are given. Any thread may read it. */
    long nowNs();

    /** Fills an array with bytes that nobody can guess. Any thread may call it. */
    void randomBytes(byte[] into);

    /** Whether all peers are in this process and reach each other without a network, so that none can be an impostor. */
    boolean isInMemory();

    /** A number that nobody can guess. Any thread may call it. */
    default long randomLong() {
        byte[] bytes = new byte[Long.BYTES];
        randomBytes(bytes);
        return ByteBuffer.wrap(bytes).getLong();
    }

    /** Where compression and file work run. It may run tasks at the same time. */
    Executor slowWork();

    /** Where key and password exchanges run, which must not wait for slow work. It may run tasks at the same time. */
    Executor handshakeWork();

    /** The counters, which both the platform and the engine add to. */
    Counters counters();

    /** The socket, for datagrams beside the channels. */
    PlainSocket socket();

    /**
     * Names a server to dial, without touching the network yet. The network thread calls it, or the creating thread
     * before the platform starts. A server dials from a second socket, on a port that the system picks.
     *
     * @param addressOrCode an address or, on a client with a {@code relay.address}, an invite code
     * @throws IllegalArgumentException if the text is neither
     */
    RemoteServer locate(String addressOrCode);

    /** Inline, delivers the datagrams that have arrived. With a background thread it does nothing. */
    void receive();

    /** Inline, lets the agent work now. With a background thread it does nothing. */
    void work();

    /** Makes the agent work soon. Any thread may call it, and it is cheap when the network thread is awake. */
    void wakeAgent();

    /**
     * Blocks the caller until {@link #wakeCaller} or the timeout, and inline also until there is network work. A wake
     * that came since the last call, or inline since the last {@link #receive}, ends this one at once.
     */
    void await(long timeoutNs);

    /** Ends an {@link #await}. Any thread may call it, and it is cheap when nobody waits. */
    void wakeCaller();

    /**
     * Keeps the agent running until it is done, which takes it a second at most once it was told to stop. Then it lets
     * the simulation's tasks finish, and releases everything. It may be called before the agent was started.
     */
    void close();
}
