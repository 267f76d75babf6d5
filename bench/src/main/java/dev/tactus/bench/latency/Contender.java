package dev.tactus.bench.latency;

import dev.tactus.bench.rig.Crew;
import dev.tactus.bench.rig.TickLog;
import dev.tactus.config.Idle;
import dev.tactus.config.Threading;
import java.io.IOException;
import org.agrona.DirectBuffer;

/** One way to carry inputs to a server and ticks back, in one mode. The rig gives each the same load. */
interface Contender {
    String name();

    Idle idle();

    Threading threading();

    /** How many threads it keeps busy all the time. */
    int spinningThreads(int players);

    /**
     * Starts a server on loopback. Its threads, if the rig has to supply any, come from the crew. It calls
     * {@link Stamps#onReceived} for each input and {@link TickLog#onFirstSend} for each tick.
     */
    Host host(LatencyBench.Options options, Stamps stamps, TickLog ticks, Crew crew) throws IOException;

    /** A running server, closed after its crew has stopped. */
    interface Host extends AutoCloseable {
        /** Begins to connect, on the player's own thread. The peer calls {@link Stamps#onStepped} for each input. */
        Peer join(int player) throws IOException;

        @Override
        void close() throws IOException;
    }

    /** One player's end. A method throws if the player drops out or goes out of sync. */
    interface Peer extends AutoCloseable {
        boolean isReady();

        /** Sends at once, or returns false if there is no room for the input now. */
        boolean send(DirectBuffer payload) throws IOException;

        /** Steps the ticks that have come, without blocking. */
        void poll() throws IOException;

        /** Waits in the contender's idle mode until there may be a tick, or for the timeout. */
        void await(long timeoutNs);

        @Override
        void close() throws IOException;
    }
}
