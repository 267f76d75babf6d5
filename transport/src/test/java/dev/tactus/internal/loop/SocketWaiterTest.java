package dev.tactus.internal.loop;

import static dev.tactus.internal.platform.Agent.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Idle;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
class SocketWaiterTest {
    @ParameterizedTest
    @EnumSource(Idle.class)
    void neverReturnsBeforeATickOrADeadline(Idle idle) {
        try (SocketWaiter waiter = new SocketWaiter(idle)) {
            for (int i = 0; i < 100; i++) {
                long dueNs = System.nanoTime() + i * 17_000L;
                waiter.await(i % 2 == 0 ? dueNs : NEVER, i % 2 == 0 ? NEVER : dueNs, key -> {});
                assertThat(System.nanoTime() - dueNs).isNotNegative();
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Idle.class)
    void aTimeoutEndsTheWaitWithOrWithoutALaterTick(Idle idle) {
        long tickNs = System.nanoTime() + TimeUnit.HOURS.toNanos(1);
        try (SocketWaiter waiter = new SocketWaiter(idle)) {
            for (int i = 0; i < 100; i++) {
                long dueNs = System.nanoTime() + i * 17_000L;
                waiter.await(NEVER, dueNs, i % 2 == 0 ? tickNs : NEVER, key -> {});
                assertThat(System.nanoTime() - dueNs).isNotNegative();
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Idle.class)
    void aDatagramEndsTheWaitForATick(Idle idle) throws IOException {
        try (SocketWaiter waiter = new SocketWaiter(idle);
                DatagramChannel socket = DatagramChannel.open()) {
            waiter.register(socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)), "socket");
            socket.send(ByteBuffer.allocate(1), socket.getLocalAddress());
            List<Object> readable = new ArrayList<>();

            waiter.await(NEVER, System.nanoTime() + TimeUnit.HOURS.toNanos(1), key -> readable.add(key.attachment()));

            assertThat(readable).containsExactly("socket");
        }
    }

    @ParameterizedTest
    @EnumSource(Idle.class)
    void noWakeIsLostWhereverItFalls(Idle idle) {
        int rounds = idle == Idle.SLEEP ? 2_000 : 50;
        AtomicInteger asked = new AtomicInteger();
        WakeSignal answered = new WakeSignal(Idle.SLEEP);
        AtomicInteger answers = new AtomicInteger();
        try (SocketWaiter waiter = new SocketWaiter(idle)) {
            CompletableFuture<Void> waker = CompletableFuture.runAsync(() -> {
                while (asked.get() < rounds) {
                    int round = asked.incrementAndGet();
                    waiter.wake();
                    while (answers.get() < round) {
                        answered.await(Long.MAX_VALUE);
                    }
                }
            });
            while (answers.get() < rounds && !Thread.currentThread().isInterrupted()) {
                waiter.await(NEVER, NEVER, key -> {});
                answers.set(asked.get());
                answered.raise();
            }
            assertThat(waker).succeedsWithin(30, TimeUnit.SECONDS);
        }
    }
}
