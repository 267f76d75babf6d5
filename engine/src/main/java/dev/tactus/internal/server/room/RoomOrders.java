package dev.tactus.internal.server.room;

import dev.tactus.config.Settings;
import dev.tactus.internal.server.archive.RoomNames;
import dev.tactus.internal.server.context.Context;
import dev.tactus.internal.server.seat.Refusal;
import dev.tactus.match.Room;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;

/** Carries the host's orders for new rooms to the network thread, and the answers back by another. */
public final class RoomOrders {
    private static final int MAX_WAITING = 1024;

    private final Set<Order> waiting = ConcurrentHashMap.newKeySet();
    private final Context context;
    private final Rooms<?> rooms;
    private volatile boolean closed;

    public RoomOrders(Context context, Rooms<?> rooms) {
        this.context = context;
        this.rooms = rooms;
    }

    /** For any thread. */
    public CompletionStage<Room> place(String name, byte[] parameters) {
        Order order = new Order(name, parameters);
        waiting.add(order);
        if (closed || waiting.size() > MAX_WAITING) {
            waiting.remove(order);
            return CompletableFuture.failedStage(
                    closed
                            ? serverClosed()
                            : new IllegalStateException(MAX_WAITING + " other rooms are waiting to open"));
        }
        context.mailbox().post(order::retry);
        return order.answer.minimalCompletionStage();
    }

    /** Fails what has no answer yet, and all later orders. For any thread. */
    public void close() {
        closed = true;
        waiting.forEach(order -> order.answer.completeExceptionally(serverClosed()));
    }

    private static IllegalStateException serverClosed() {
        return new IllegalStateException("The server has closed");
    }

    private final class Order implements Rooms.Waiter {
        final CompletableFuture<Room> answer = new CompletableFuture<>();
        private final String name;
        private final byte[] parameters;
        private boolean opening;

        Order(String name, byte[] parameters) {
            this.name = name;
            this.parameters = parameters;
        }

        @Override
        public boolean hasGone() {
            return false;
        }

        @Override
        public void retry(long nowNs) {
            RoomAgent<?> room = rooms.find(name);
            if (room != null && opening) {
                reply(() -> answer.complete(room.controls()));
            } else if (room != null) {
                fail(new IllegalStateException("Room " + RoomNames.quote(name) + " is open already"));
            } else if (!closed && !rooms.await(name, this)) {
                start();
            }
        }

        @Override
        public void onFailure(Refusal refusal, Throwable cause, long nowNs) {
            if (opening) {
                fail(cause);
            } else {
                retry(nowNs);
            }
        }

        private void start() {
            if (rooms.isFull()) {
                fail(new IllegalStateException("Room " + RoomNames.quote(name) + " would be one too many: max-rooms is "
                        + context.get(Settings.MAX_ROOMS)));
            } else {
                opening = true;
                rooms.open(name, false, parameters, this);
            }
        }

        private void fail(Throwable cause) {
            reply(() -> answer.completeExceptionally(cause));
        }

        /** What the host has chained to the answer must not run on the network thread. */
        private void reply(Runnable completion) {
            context.platform().slowWork().execute(() -> {
                waiting.remove(this);
                completion.run();
            });
        }
    }
}
