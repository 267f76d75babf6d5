package dev.tactus.bench.process;

import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.harness.BenchSockets;
import dev.tactus.bench.harness.TaskGroup;
import dev.tactus.bench.harness.TickMeter;
import dev.tactus.config.Idle;
import dev.tactus.internal.loop.SocketWaiter;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;

/**
 * The lower bound for a server's cost: one thread and one socket, which reads whatever comes and sends blank datagrams
 * on each tick. The rooms' ticks are spread evenly over the period, on the engine's own tick timer. A client's datagram
 * starts with its player's number.
 *
 * <p>It copies none of Aeron's control frames, and sends the datagrams beyond what a bundle needs after the timed
 * fan-out. Both favour it over Tactus.
 */
final class BareUdpServer implements AutoCloseable {
    private static final int READS_PER_TURN = 64;

    private final TaskGroup tasks = new TaskGroup(() -> false);
    private final DatagramChannel socket = BenchSockets.bind(BenchLoopback.address(0));
    private final ByteBuffer bytes = ByteBuffer.allocateDirect(DatagramRate.MAX_BYTES);
    private final AtomicLong sent = new AtomicLong();
    private final AtomicLong received = new AtomicLong();
    private final HostingPlan hosting;
    private final DatagramRate down;
    private final TickMeter ticks;
    private final @Nullable SocketAddress[] players;
    private final String[] rooms;
    private final double perTick;

    /**
     * The datagrams that one bundle needs. Further ones, such as acknowledgements, are sent after the timed fan-out.
     */
    private final int inFanOut;

    private double owed;

    BareUdpServer(ServerProcess.BareUdp bareUdp, TickMeter ticks) throws IOException {
        hosting = bareUdp.hosting();
        down = bareUdp.down();
        this.ticks = ticks;
        players = new SocketAddress[hosting.players()];
        rooms = IntStream.range(0, hosting.rooms()).mapToObj(Integer::toString).toArray(String[]::new);
        perTick = down.perSecond() / hosting.tickRate();
        inFanOut = (int)
                Math.max(1, Math.min(Math.floor(perTick), Math.ceil(perTick * down.bytes() / DatagramRate.MAX_BYTES)));
        tasks.start("bare-udp-server", this::serve);
    }

    int port() {
        return socket.socket().getLocalPort();
    }

    long sent() {
        return sent.get();
    }

    long received() {
        return received.get();
    }

    void check() {
        tasks.check();
    }

    @Override
    public void close() {
        tasks.stop();
        CloseHelper.quietClose(socket);
    }

    private void serve() throws IOException {
        try (SocketWaiter sleeper = new SocketWaiter(Idle.SLEEP)) {
            sleeper.register(socket, this);
            long startNs = System.nanoTime();
            long turnsPerSecond = (long) hosting.tickRate() * rooms.length;
            long turn = 1;
            while (!tasks.isStopping()) {
                long closeNs = startNs + turn * 1_000_000_000L / turnsPerSecond;
                if (sleeper.await(closeNs, closeNs, key -> {}) > 0) {
                    receive();
                }
                if (System.nanoTime() - closeNs >= 0) {
                    tick((int) (turn++ % rooms.length), closeNs);
                    receive();
                }
            }
        }
    }

    private void receive() throws IOException {
        SocketAddress sender;
        for (int i = 0; i < READS_PER_TURN && (sender = socket.receive(bytes.clear())) != null; i++) {
            received.lazySet(received.get() + 1);
            int player = bytes.getInt(0);
            if (player >= 0 && player < players.length && players[player] == null) {
                players[player] = sender;
            }
        }
    }

    private void tick(int room, long closeNs) throws IOException {
        for (int player = room; player < players.length; player += rooms.length) {
            for (int i = 0; i < inFanOut; i++) {
                send(player);
            }
            if (player == room) {
                ticks.onFirstSend(rooms[room], closeNs);
            }
        }
        ticks.onLastSend(closeNs);
        for (int player = room; player < players.length; player += rooms.length) {
            for (owed += Math.max(0, perTick - inFanOut); owed >= 1; owed--) {
                send(player);
            }
        }
    }

    private void send(int player) throws IOException {
        SocketAddress address = players[player];
        if (address != null && socket.send(bytes.clear().limit(down.bytes()), address) > 0) {
            sent.lazySet(sent.get() + 1);
        }
    }
}
