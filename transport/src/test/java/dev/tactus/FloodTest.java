package dev.tactus;

import static dev.tactus.rig.LoopbackMatch.SETTINGS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.gate.AeronFrameParser;
import dev.tactus.internal.gate.AeronFrameType;
import dev.tactus.internal.gate.SocketRole;
import dev.tactus.match.Counter;
import dev.tactus.rig.LoopbackMatch;
import dev.tactus.rig.RawFrameClient;
import dev.tactus.rig.TestResources;
import java.io.File;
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
    final TestResources resources = new TestResources();

    @Test
    void fourPlayersLoseNothingToAFloodAndAFifthJoinsAfterIt() {
        LoopbackMatch match = resources.own(new LoopbackMatch(SETTINGS));
        File directory = resources.drivers().get(0);
        for (int i = 0; i < 4; i++) {
            match.join("Player " + i);
        }
        RawFrameClient rawClient = resources.own(new RawFrameClient(match.server.port()));
        long heapBytes = liveHeapBytes();
        AtomicLong peakBytes = new AtomicLong();
        AtomicLong lastTick = new AtomicLong();

        CompletableFuture<Void> flood = CompletableFuture.runAsync(() -> flood(rawClient));
        match.playUntil("the flood is over", () -> {
            long tick = match.clients.get(0).tick();
            if (lastTick.getAndSet(tick) != tick) {
                match.clients.forEach(client -> match.send(client, new byte[] {(byte) tick}));
                peakBytes.accumulateAndGet(TestResources.bytes(directory), Math::max);
            }
            return flood.isDone();
        });
        flood.join();

        match.assertAllAgree();
        assertThat(match.clients.get(0).state().commands).isGreaterThan(40);
        assertThat(match.clients.get(0).state().leaves).isZero();
        assertThat(match.server.count(Counter.GATE_DROPS)).isGreaterThan(DATAGRAMS / 20);
        assertThat(match.server.count(Counter.CONNECTIONS_SHED)).isPositive();
        assertThat(peakBytes.get()).isLessThan(64L * MIB);
        assertThat(liveHeapBytes() - heapBytes).isLessThan(16L * MIB);
        // The fifth shares the flood's address, and so has to wait for its connections to expire.
        match.playUntil("its connections are gone", () -> TestResources.bytes(directory) < 25 * MIB);
        match.join("Fifth");
        match.assertAllAgree();
    }

    /** Noise, frames that stock Aeron would act on, and connections that prove their address and then stay. */
    private static void flood(RawFrameClient rawClient) {
        Random random = new Random(3);
        long startNs = System.nanoTime();
        for (int i = 0; i < DATAGRAMS; i++) {
            int session = random.nextInt();
            byte[] noise = new byte[random.nextInt(1500)];
            random.nextBytes(noise);
            switch (i % 8) {
                case 0, 1 -> rawClient.send(noise);
                case 2 -> rawClient.send(RawFrameClient.with(rawClient.setup(session, 0, false), 28, 1 << 30));
                case 3 -> rawClient.send(rawClient.setup(session, 0, random.nextBoolean()));
                case 4 -> rawClient.send(rawClient.setup(session, random.nextInt(), false));
                case 5 -> rawClient.send(RawFrameClient.data(session, 0, 0, 100));
                case 6 -> rawClient.send(RawFrameClient.nak(session));
                default -> rawClient.send(rawClient.tagged(AeronFrameType.END, session, 0));
            }
            if (i % 20 == 0) {
                rawClient.replies().forEach(reply -> continueOpening(rawClient, reply));
                LockSupport.parkNanos(startNs + i * SPACING_NS - System.nanoTime());
            }
        }
    }

    private static void continueOpening(RawFrameClient rawClient, UnsafeBuffer reply) {
        if (AeronFrameParser.check(reply, reply.capacity(), SocketRole.CLIENT) == AeronFrameType.SETUP) {
            rawClient.send(rawClient.setup(AeronFrameParser.sessionId(reply), AeronFrameParser.cookie(reply), false));
        }
    }

    private static long liveHeapBytes() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
