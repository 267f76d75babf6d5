package dev.tactus.bench.process;

import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.harness.BenchSockets;
import dev.tactus.bench.harness.TaskGroup;
import dev.tactus.bench.load.LoadGenerator;
import dev.tactus.bench.load.LoadPlan;
import dev.tactus.bench.load.LoadResult;
import dev.tactus.internal.sample.Sampler;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.agrona.CloseHelper;

/**
 * The clients of {@link BareUdpServer}: a socket each, and one thread for all. They send datagrams as often as real
 * clients send inputs, at the same poll interval. The rest of their traffic answers the server's datagrams, as
 * acknowledgements would.
 */
final class BareUdpClients implements LoadGenerator {
    private final TaskGroup tasks = new TaskGroup(() -> false);
    private final List<DatagramChannel> sockets = new ArrayList<>();
    private final ByteBuffer bytes = ByteBuffer.allocateDirect(DatagramRate.MAX_BYTES);
    private final BitSet heard = new BitSet();
    private final LoadPlan plan;
    private final DatagramRate up;
    private final double inputsPerSecond;
    private final double answersPerDatagram;
    private double answersOwed;
    private volatile int live;

    BareUdpClients(LoadProcess.BareUdp bareUdp) {
        plan = bareUdp.plan();
        up = bareUdp.up();
        inputsPerSecond = Math.min(up.perSecond(), Sampler.HELD_PER_SECOND + Sampler.COMMANDS_PER_SECOND);
        answersPerDatagram = (up.perSecond() - inputsPerSecond) / bareUdp.down().perSecond();
        tasks.start("bare-udp-clients", () -> {
            try (Selector selector = Selector.open()) {
                for (int player = 0; player < plan.players(); player++) {
                    sockets.add(BenchSockets.connect(BenchLoopback.address(plan.port())));
                    sockets.get(player).register(selector, SelectionKey.OP_READ, player);
                }
                play(selector);
            } finally {
                CloseHelper.quietCloseAll(sockets);
            }
        });
    }

    @Override
    public int live() {
        tasks.check();
        return live;
    }

    @Override
    public void mark() {}

    @Override
    public void stopInputs() {}

    /** The result is empty, because {@link BareUdpServer} counts the datagrams. */
    @Override
    public LoadResult finish() {
        tasks.check();
        return LoadResult.none();
    }

    @Override
    public void close() {
        tasks.stop();
    }

    private void play(Selector selector) throws IOException {
        long startNs = System.nanoTime();
        long lastPassNs = startNs;
        long inputs = 0;
        while (!tasks.isStopping()) {
            selector.select(Math.max(1, TimeUnit.NANOSECONDS.toMillis(plan.pollIntervalNs())));
            for (SelectionKey key : selector.selectedKeys()) {
                receive((Integer) key.attachment());
            }
            selector.selectedKeys().clear();
            long nowNs = System.nanoTime();
            if (nowNs - lastPassNs >= plan.pollIntervalNs()) {
                lastPassNs = nowNs;
                long due = (long) ((nowNs - startNs) / 1e9 * inputsPerSecond * plan.players());
                while (inputs < due) {
                    send((int) (inputs++ % plan.players()));
                }
            }
        }
    }

    private void receive(int player) throws IOException {
        while (sockets.get(player).read(bytes.clear()) > 0) {
            if (!heard.get(player)) {
                heard.set(player);
                live = heard.cardinality();
            }
            for (answersOwed += answersPerDatagram; answersOwed >= 1; answersOwed--) {
                send(player);
            }
        }
    }

    private void send(int player) throws IOException {
        sockets.get(player).write(bytes.clear().limit(up.bytes()).putInt(0, player));
    }
}
