package dev.tactus.internal.server.room;

import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.match.Room;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.agrona.DirectBuffer;

/**
 * Brings the host's calls of {@code Server.openRoom} to the network thread. A worker thread completes their answers.
 */
@ThreadSafe
public final class OpenRoomRequests {
    private static final int MAX_WAITING = 1024;

    private final Set<PendingOrder> waiting = ConcurrentHashMap.newKeySet();
    private final Mailbox mailbox;
    private final Executor slowWork;
    private final RoomTable rooms;
    private volatile boolean closed;

    public OpenRoomRequests(Mailbox mailbox, Executor slowWork, RoomTable rooms) {
        this.mailbox = mailbox;
        this.slowWork = slowWork;
        this.rooms = rooms;
    }

    public CompletionStage<Room> place(String name, DirectBuffer parameters) {
        PendingOrder order = new PendingOrder();
        waiting.add(order);
        if (closed || waiting.size() > MAX_WAITING) {
            waiting.remove(order);
            return CompletableFuture.failedStage(
                    closed
                            ? serverClosed()
                            : new IllegalStateException(MAX_WAITING + " other rooms are waiting to open"));
        }
        mailbox.post(nowNs -> rooms.openForHost(name, parameters, order, nowNs));
        return order.answer.minimalCompletionStage();
    }

    /** Fails the orders that have no answer yet, and all later ones. */
    public void close() {
        closed = true;
        waiting.forEach(order -> order.answer.completeExceptionally(serverClosed()));
    }

    private static IllegalStateException serverClosed() {
        return new IllegalStateException("The server has closed");
    }

    private final class PendingOrder implements RoomTable.Order {
        final CompletableFuture<Room> answer = new CompletableFuture<>();

        @Override
        public void onOpened(Room room) {
            reply(() -> answer.complete(room));
        }

        @Override
        public void onRefused(Throwable cause) {
            reply(() -> answer.completeExceptionally(cause));
        }

        /** What the host has chained to the answer must not run on the network thread. */
        private void reply(Runnable completion) {
            slowWork.execute(() -> {
                waiting.remove(this);
                completion.run();
            });
        }
    }
}
