package dev.tactus.internal.relayserver.udp;

import dev.tactus.internal.address.UdpSockets;
import dev.tactus.internal.jvm.JvmOptions;
import dev.tactus.internal.loop.DaemonThreads;
import dev.tactus.internal.relay.RelayDatagram;
import dev.tactus.internal.relayserver.RelayCore;
import dev.tactus.internal.relayserver.RelayMetrics;
import dev.tactus.internal.relayserver.RelayOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.security.SecureRandom;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.agrona.CloseHelper;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Runs a {@link RelayCore} on one UDP port, with a thread that forwards and one that checks signatures. Thread-safe. */
public final class RelayServer implements AutoCloseable {
    /** The most datagrams that are read before timers get their turn. */
    private static final int BATCH = 256;

    private static final long STALL_NS = TimeUnit.SECONDS.toNanos(5);

    /** One byte more than the largest datagram, so that a longer one does not pass for it. */
    private final ByteBuffer in = ByteBuffer.allocateDirect(RelayDatagram.MAX_BYTES + 1);

    private final ByteBuffer out = ByteBuffer.allocateDirect(RelayDatagram.MAX_BYTES);
    private final UnsafeBuffer inView = new UnsafeBuffer(in);
    private final ExecutorService keyWork =
            Executors.newSingleThreadExecutor(task -> DaemonThreads.create("tactus-relay-keys", task));
    private final DatagramChannel socket;
    private final Selector selector;
    private final DatagramReader reader;
    private final RelayCore core;
    private final Thread thread = DaemonThreads.create("tactus-relay", this::run);
    private final int port;
    private volatile boolean isClosed;
    private volatile long cycleNs = System.nanoTime();
    private volatile @Nullable Throwable failure;

    private RelayServer(RelayOptions options, DatagramChannel socket) throws IOException {
        this.socket = socket;
        port = socket.socket().getLocalPort();
        byte[] secret = new byte[16];
        new SecureRandom().nextBytes(secret);
        reader = new DatagramReader(socket);
        core = new RelayCore(
                options, this::send, keyWork, secret, () -> System.currentTimeMillis() / 1000, System.nanoTime());
        selector = Selector.open();
        socket.register(selector, SelectionKey.OP_READ);
    }

    /**
     * Binds a port, or any free one if it is 0, and starts to serve.
     *
     * @throws UncheckedIOException with a message for the person who runs the relay
     */
    public static RelayServer start(RelayOptions options, String bind, int port) {
        JvmOptions.require();
        DatagramChannel socket = UdpSockets.listen(bind, port);
        try {
            RelayServer server = new RelayServer(options, socket);
            server.thread.start();
            return server;
        } catch (IOException e) {
            CloseHelper.quietClose(socket);
            throw new UncheckedIOException("Cannot start the relay: " + e.getMessage(), e);
        }
    }

    /** Whether this JVM lets a relay forward without allocating, which takes {@code --add-opens} for {@code sun.nio.ch}. */
    public static boolean avoidsAllocation() {
        return DatagramReader.avoidsAllocation();
    }

    /** The UDP port. */
    public int port() {
        return port;
    }

    /** The id of the thread that forwards, for measurements. */
    public long threadId() {
        return thread.getId();
    }

    /** What it has counted. */
    public RelayMetrics metrics() {
        return core.metrics();
    }

    /** What has ended the relay's thread, if anything but {@link #close} has. */
    public Optional<Throwable> failure() {
        return Optional.ofNullable(failure);
    }

    /** Whether the relay's thread has not come round for 5 seconds. An idle one does so every second. */
    public boolean isStalled() {
        return System.nanoTime() - cycleNs > STALL_NS;
    }

    /** Stops, and frees the port. It tells nobody, so that hosts and guests find the next relay on this port. */
    @Override
    public void close() {
        isClosed = true;
        selector.wakeup();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        try (socket;
                selector) {
            while (!isClosed) {
                boolean isDrained = readBatch();
                long nowNs = System.nanoTime();
                long waitNs = core.work(nowNs) - nowNs;
                cycleNs = nowNs;
                if (isDrained) {
                    selector.select(key -> {}, Math.max(1, TimeUnit.NANOSECONDS.toMillis(waitNs)));
                }
            }
        } catch (IOException | RuntimeException | Error e) {
            failure = e;
        } finally {
            keyWork.shutdownNow();
        }
    }

    /** Returns whether no datagram is left. */
    private boolean readBatch() throws IOException {
        for (int i = 0; i < BATCH; i++) {
            InetSocketAddress source = reader.receive(in.clear());
            if (source == null) {
                return true;
            }
            core.onDatagram(inView, 0, in.position(), source, System.nanoTime());
        }
        return false;
    }

    private boolean send(DirectBuffer datagram, int offset, int length, InetSocketAddress to) {
        datagram.getBytes(offset, out.clear(), length);
        return UdpSockets.send(socket, out.flip(), to);
    }
}
