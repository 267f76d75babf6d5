package dev.tactus;

import static dev.tactus.rig.Stranger.STREAM;
import static dev.tactus.rig.Stranger.bytes;
import static dev.tactus.rig.Table.SETTINGS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.gate.Frame;
import dev.tactus.internal.gate.Frames;
import dev.tactus.internal.gate.Port;
import dev.tactus.internal.gate.Streams;
import dev.tactus.internal.platform.Lane;
import dev.tactus.match.Counter;
import dev.tactus.rig.Scope;
import dev.tactus.rig.Stranger;
import dev.tactus.rig.Table;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FloodTest {
    private static final int MIB = 1 << 20;
    private static final int DATAGRAMS = 80_000;
    private static final long SPACING_NS = TimeUnit.SECONDS.toNanos(1) / 20_000;

    @RegisterExtension
    final Scope scope = new Scope();

    @Test
    void fourPlayersLoseNothingToAFloodAndAFifthJoinsAfterIt() throws IOException {
        Table table = scope.own(new Table(SETTINGS));
        File directory = scope.drivers().get(0);
        for (int i = 0; i < 4; i++) {
            table.join("Player " + i);
        }
        Stranger stranger = scope.own(new Stranger(table.server.port()));
        long heapBytes = liveHeapBytes();
        AtomicLong peakBytes = new AtomicLong();
        AtomicLong lastTick = new AtomicLong();

        CompletableFuture<Void> flood = CompletableFuture.runAsync(() -> flood(stranger));
        table.playUntil("the flood is over", () -> {
            long tick = table.clients.get(0).tick();
            if (lastTick.getAndSet(tick) != tick) {
                table.clients.forEach(client -> table.send(client, new byte[] {(byte) tick}));
                peakBytes.accumulateAndGet(Scope.bytes(directory), Math::max);
            }
            return flood.isDone();
        });
        flood.join();

        table.assertAllAgree();
        assertThat(table.clients.get(0).state().commands).isGreaterThan(40);
        assertThat(table.clients.get(0).state().leaves).isZero();
        assertThat(table.server.count(Counter.GATE_DROPS)).isGreaterThan(DATAGRAMS / 20);
        assertThat(table.server.count(Counter.CONNECTIONS_SHED)).isPositive();
        assertThat(peakBytes.get()).isLessThan(64L * MIB);
        assertThat(liveHeapBytes() - heapBytes).isLessThan(16L * MIB);
        // The fifth shares the flood's address, and so has to wait for its connections to expire.
        table.playUntil("its connections are gone", () -> Scope.bytes(directory) < 25 * MIB);
        table.join("Fifth");
        table.assertAllAgree();
    }

    /** Noise, frames that stock Aeron would act on, and connections that prove their address and then stay. */
    private static void flood(Stranger stranger) {
        Random random = new Random(3);
        long startNs = System.nanoTime();
        for (int i = 0; i < DATAGRAMS; i++) {
            int session = random.nextInt();
            byte[] noise = new byte[random.nextInt(1500)];
            random.nextBytes(noise);
            switch (i % 8) {
                case 0 -> stranger.toFirst(noise);
                case 1 -> stranger.toSecond(noise);
                case 2 ->
                    stranger.toFirst(Stranger.withTermLength(stranger.writer.upSetup(session, STREAM, 0, 0), 1 << 30));
                case 3 -> stranger.offer(session, 0);
                case 4 -> stranger.offer(session, random.nextInt());
                case 5 -> stranger.toFirst(Stranger.data(session, 0, 0, 100));
                case 6 -> stranger.toSecond(Stranger.nak(session, 0));
                default -> stranger.toSecond(bytes(stranger.writer.setupRequest(session, Streams.id(Lane.BULK))));
            }
            if (i % 20 == 0) {
                stranger.replies().forEach(reply -> goOn(stranger, reply));
                LockSupport.parkNanos(startNs + i * SPACING_NS - System.nanoTime());
            }
        }
    }

    private static void goOn(Stranger stranger, UnsafeBuffer reply) {
        if (Frames.check(reply, reply.capacity(), Port.CLIENT_CONTROL) == Frame.COOKIE) {
            stranger.offer(Frames.sessionId(reply), Frames.cookie(reply));
            stranger.toSecond(bytes(stranger.writer.setupRequest(Frames.cookie(reply), STREAM)));
        } else if (Frames.check(reply, reply.capacity(), Port.CLIENT_DATA) == Frame.SETUP) {
            stranger.confirm(Frames.sessionId(reply), Frames.termId(reply));
        }
    }

    private static long liveHeapBytes() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
