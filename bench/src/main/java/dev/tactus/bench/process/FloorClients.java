package dev.tactus.bench.process;

import dev.tactus.bench.load.Cast;
import dev.tactus.bench.load.Load;
import dev.tactus.bench.load.Tally;
import dev.tactus.bench.rig.Crew;
import dev.tactus.bench.rig.Loopback;
import dev.tactus.bench.rig.Sockets;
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
 * The floor's players: a socket each, and one thread for all. They send as often as a swarm has inputs, in the same
 * sweeps, and the rest of their datagrams as answers to the server's, like acknowledgements.
 */
final class FloorClients implements Load {
    private final Crew crew = new Crew(() -> false);
    private final List<DatagramChannel> sockets = new ArrayList<>();
    private final ByteBuffer bytes = ByteBuffer.allocateDirect(Shape.MAX_BYTES);
    private final BitSet heard = new BitSet();
    private final Cast cast;
    private final Shape up;
    private final double inputsPerSecond;
    private final double answersPerDatagram;
    private double answersOwed;
    private volatile int live;

    FloorClients(LoadSide.Floor floor) {
        cast = floor.cast();
        up = floor.up();
        inputsPerSecond = Math.min(up.perSecond(), Sampler.HELD_PER_SECOND + Sampler.COMMANDS_PER_SECOND);
        answersPerDatagram = (up.perSecond() - inputsPerSecond) / floor.down().perSecond();
        crew.start("floor-clients", () -> {
            try (Selector selector = Selector.open()) {
                for (int player = 0; player < cast.players(); player++) {
                    sockets.add(Sockets.connect(Loopback.address(cast.port())));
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
        crew.check();
        return live;
    }

    @Override
    public void mark() {}

    @Override
    public void rest() {}

    /** The floor's server counts the datagrams. */
    @Override
    public Tally finish() {
        crew.check();
        return Tally.none();
    }

    @Override
    public void close() {
        crew.stop();
    }

    private void play(Selector selector) throws IOException {
        long startNs = System.nanoTime();
        long sweptNs = startNs;
        long inputs = 0;
        while (!crew.isStopping()) {
            selector.select(Math.max(1, TimeUnit.NANOSECONDS.toMillis(cast.sweepNs())));
            for (SelectionKey key : selector.selectedKeys()) {
                receive((Integer) key.attachment());
            }
            selector.selectedKeys().clear();
            long nowNs = System.nanoTime();
            if (nowNs - sweptNs >= cast.sweepNs()) {
                sweptNs = nowNs;
                long due = (long) ((nowNs - startNs) / 1e9 * inputsPerSecond * cast.players());
                while (inputs < due) {
                    send((int) (inputs++ % cast.players()));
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
        sockets.get(player).write(bytes.clear().limit(up.bytes()).putInt(0, cast.first() + player));
    }
}
