package dev.tactus.bench.latency;

import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.harness.FrameTimer;
import dev.tactus.bench.harness.TaskGroup;
import dev.tactus.bench.harness.TickLog;
import dev.tactus.config.Idle;
import dev.tactus.config.Threading;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.agrona.DirectBuffer;

/** A network stack under test, in one mode: it carries inputs to a server and ticks back. Each gets the same load. */
interface LatencyContender {
    String name();

    Idle idle();

    Threading threading();

    /** How many threads it keeps busy all the time. */
    int spinningThreads(int players);

    /** Whether inputs and ticks travel over UDP. The link emulator cannot carry TCP. */
    default boolean usesUdp() {
        return true;
    }

    /**
     * Starts a server, with any threads that it needs in {@code tasks}. It must call {@link InputTimestamps#onReceived}
     * for each input and {@link TickLog#onFirstSend} for each tick.
     */
    RunningServer host(
            ServerBinding binding,
            LatencyBench.Options options,
            InputTimestamps timestamps,
            TickLog ticks,
            TaskGroup tasks)
            throws IOException;

    /** Begins to connect, on the player's own thread. The peer calls {@link InputTimestamps#onStepped} for each input. */
    Peer join(Address server, int player, InputTimestamps timestamps) throws IOException;

    /**
     * The addresses on which a server listens, and the client address that it accepts.
     *
     * @param udpPort the first of two, or 0 for any
     * @param tcpPort or 0 for any
     * @param allowedClient the only address that is sent ticks
     */
    record ServerBinding(InetAddress bind, int udpPort, int tcpPort, InetAddress allowedClient) {
        static final ServerBinding LOOPBACK = new ServerBinding(
                BenchLoopback.address(0).getAddress(),
                0,
                0,
                BenchLoopback.address(0).getAddress());

        InetSocketAddress udp() {
            return new InetSocketAddress(bind, udpPort);
        }

        InetSocketAddress tcp() {
            return new InetSocketAddress(bind, tcpPort);
        }
    }

    /** Where a server is found. A port that it does not use is 0. */
    record Address(InetAddress host, int udpPort, int tcpPort) {
        InetSocketAddress udp() {
            return new InetSocketAddress(host, udpPort);
        }
    }

    /** A running server. Its resources are closed after its {@link TaskGroup} has stopped. */
    record RunningServer(int udpPort, int tcpPort, Closeable resources) {}

    /** One player's client. A method throws if the player drops out or goes out of sync. */
    interface Peer extends AutoCloseable {
        boolean isReady();

        /** Sends at once, or returns false if there is no room for the input now. */
        boolean send(DirectBuffer payload) throws IOException;

        /** Steps the ticks that have come, without blocking. */
        void poll() throws IOException;

        /** Waits in the contender's idle mode until there may be a tick, or for the timeout. */
        void await(long timeoutNs);

        /** Waits for a paced frame, and steps nothing. A contender without pacing of its own uses the timer's. */
        void awaitFrame(int fps, FrameTimer timer, int tickRate) throws IOException;

        @Override
        void close() throws IOException;
    }
}
