package dev.tactus.internal.server.room;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.server.connection.Refusal;
import dev.tactus.internal.server.session.Applicant;
import dev.tactus.internal.server.storage.RoomNames;
import dev.tactus.internal.server.storage.RoomOpener;
import dev.tactus.internal.server.storage.StoredRooms;
import dev.tactus.match.Room;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.LongConsumer;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The rooms of a server, by name. A name is taken from when its world begins to load until its files are finished. So
 * two rooms never write one file, and a game that hangs cannot be made to hang a second thread.
 */
public final class RoomTable implements HostedRoom.Owner {
    /** Somebody who waits for a room to open, or to finish closing. */
    public interface Waiter {
        boolean hasGone();

        /** The room has opened, or its name is free again. */
        void retry(long nowNs);

        void onFailure(Refusal refusal, Throwable cause, long nowNs);
    }

    /** Takes the answer to a call of {@code Server.openRoom}. */
    interface Order {
        void onOpened(Room room);

        void onRefused(Throwable cause);
    }

    /** A name that is taken. */
    private static final class Entry {
        final List<Waiter> waiters = new ArrayList<>();

        /** The client that opened the room, or null if it is the host's. */
        @Nullable
        RoomOpener opener;

        /** Null while the room opens or closes. */
        @Nullable
        HostedRoom room;

        long occupiedNs;

        Entry(@Nullable RoomOpener opener) {
            this.opener = opener;
        }
    }

    private static final long WARNING_NS = 10_000_000_000L;

    private final Map<String, Entry> entries = new LinkedHashMap<>();
    private final Settings settings;
    private final RoomLoader loader;
    private final RoomRegistry registry;
    private final long lingerNs;
    private final int maxRooms;

    /** The rate that the host has set for all rooms. */
    private OptionalInt tickRate = OptionalInt.empty();

    private long warningNs;
    private boolean stopped;

    public RoomTable(Settings settings, RoomLoader loader, RoomRegistry registry) {
        this.settings = settings;
        this.loader = loader;
        this.registry = registry;
        lingerNs = settings.get(Settings.ROOM_LINGER).toNanos();
        maxRooms = settings.get(Settings.MAX_ROOMS);
    }

    /** Lets the main room run. The thread that starts the server does this, before the network thread runs. */
    public void begin(HostedRoom main) {
        Entry entry = new Entry(null);
        entries.put(Room.MAIN, entry);
        register(entry, main, 0);
    }

    public @Nullable HostedRoom find(String name) {
        Entry entry = entries.get(name);
        return entry == null ? null : entry.room;
    }

    /** The players and spectators in all rooms. */
    public int clients() {
        return open().stream().mapToInt(room -> room.sessions().size()).sum();
    }

    public void setTickRate(int value) {
        tickRate = OptionalInt.of(value);
        open().forEach(room -> room.setTickRate(value));
    }

    /** Sends away whoever has a key. */
    public void expel(String fingerprint, Refusal refusal, long nowNs) {
        open().forEach(room ->
                room.sessions().expel(member -> member.fingerprint().equals(fingerprint), refusal, nowNs));
    }

    /** Why a client cannot have its room, as far as that shows without opening it. */
    public @Nullable Refusal examine(Applicant applicant, RoomOpener opener, long nowNs) {
        Entry entry = entries.get(applicant.room());
        if (entry != null) {
            return entry.room == null ? null : entry.room.examine(applicant, nowNs);
        }
        String missing = "The server has no room " + RoomNames.quote(applicant.room());
        if (!settings.get(Settings.ROOM_ON_DEMAND)) {
            return new Refusal(Reason.NO_SUCH_ROOM, missing + ".");
        }
        if (entries.size() >= maxRooms) {
            return new Refusal(Reason.FULL, missing + ", and cannot open more than " + maxRooms + ".");
        }
        List<RoomOpener> others = entries.values().stream()
                .map(other -> other.opener)
                .filter(Objects::nonNull)
                .toList();
        return opener.hasShareLeft(others, maxRooms)
                ? null
                : new Refusal(Reason.FULL, missing + ", and this player or address has opened as many as one may.");
    }

    /**
     * Has a client that has passed {@link #examine} wait for a room that is not open, and opens it if nobody else is.
     */
    public void openForClient(String name, RoomOpener opener, Waiter waiter) {
        if (!await(name, waiter)) {
            loader.loadForClient(name, opener, rateOfNewRooms(), reserve(name, opener, waiter));
        }
    }

    /**
     * Opens a room for the host. Rooms that clients opened do not count towards the host's {@code max-rooms}. If a
     * client has opened this room with the same parameters, it becomes the host's. With other parameters it is closed
     * and opened again.
     */
    void openForHost(String name, DirectBuffer parameters, Order order, long nowNs) {
        Entry entry = entries.get(name);
        HostedRoom room = find(name);
        if (stopped) {
            return;
        }
        if (entry != null && room != null && entry.opener == null) {
            order.onRefused(new IllegalStateException("Room " + RoomNames.quote(name) + " is open already"));
        } else if (entry != null && room == null) {
            await(name, new HostWaiter(order, at -> openForHost(name, parameters, order, at), false));
        } else if (entries.values().stream()
                        .filter(other -> other.opener == null)
                        .count()
                >= maxRooms) {
            order.onRefused(new IllegalStateException(
                    "Room " + RoomNames.quote(name) + " would be one too many: max-rooms is " + maxRooms));
        } else if (entry == null || room == null) {
            Waiter waiter = new HostWaiter(
                    order,
                    at -> order.onOpened(
                            Objects.requireNonNull(find(name)).shared().handle()),
                    true);
            loader.loadForHost(name, parameters, rateOfNewRooms(), reserve(name, null, waiter));
        } else if (room.hasParameters(parameters)) {
            entry.opener = null;
            loader.giveToHost(room.shared());
            order.onOpened(room.shared().handle());
        } else {
            onCloseRequested(room, nowNs);
            openForHost(name, parameters, order, nowNs);
        }
    }

    /** Stops every room's ticks, and sends everybody away. */
    public void stop(long nowNs) {
        stopped = true;
        open().forEach(room -> room.stop(Refusal.SERVER_CLOSED, nowNs));
    }

    @Override
    public void afterTurn(HostedRoom room, long nowNs) {
        Entry entry = Objects.requireNonNull(entries.get(room.shared().handle().name()));
        if (entry.opener == null || room.sessions().size() > 0) {
            entry.occupiedNs = nowNs;
        } else if (nowNs - entry.occupiedNs >= lingerNs) {
            onCloseRequested(room, nowNs);
        }
    }

    @Override
    public void onCloseRequested(HostedRoom room, long nowNs) {
        String name = room.shared().handle().name();
        Entry entry = entries.get(name);
        if (stopped || entry == null || entry.room != room) {
            return;
        }
        entry.room = null;
        registry.onClosing(room.shared().handle());
        room.stop(Refusal.ROOM_CLOSED, nowNs);
        room.finish(loader.whenFinished(room.shared().closer(), at -> {
            entries.remove(name);
            entry.waiters.forEach(waiter -> waiter.retry(at));
        }));
    }

    private List<HostedRoom> open() {
        return entries.values().stream()
                .map(entry -> entry.room)
                .filter(Objects::nonNull)
                .toList();
    }

    private int rateOfNewRooms() {
        return tickRate.orElse(settings.get(Settings.TICK_RATE));
    }

    /** Queues a waiter if the name is taken, and returns whether it is. */
    private boolean await(String name, Waiter waiter) {
        Entry entry = entries.get(name);
        if (entry != null) {
            entry.waiters.removeIf(Waiter::hasGone);
            // The host goes first, so that clients cannot keep taking the name.
            entry.waiters.add(waiter instanceof HostWaiter ? 0 : entry.waiters.size(), waiter);
        }
        return entry != null;
    }

    /** Takes a free name for a room that is about to load. */
    private RoomLoader.Listener reserve(String name, @Nullable RoomOpener opener, Waiter waiter) {
        Entry entry = new Entry(opener);
        entry.waiters.add(waiter);
        entries.put(name, entry);
        return new RoomLoader.Listener() {
            @Override
            public void onOpened(HostedRoom room, long nowNs) {
                if (!stopped) {
                    List<Waiter> waiters = List.copyOf(entry.waiters);
                    entry.waiters.clear();
                    register(entry, room, nowNs);
                    waiters.forEach(each -> each.retry(nowNs));
                }
            }

            @Override
            public void onNotOpened(Throwable cause, long nowNs) {
                entries.remove(name);
                Refusal refusal = refusalFor(name, cause, nowNs);
                entry.waiters.forEach(each -> each.onFailure(refusal, cause, nowNs));
            }
        };
    }

    private void register(Entry entry, HostedRoom room, long nowNs) {
        entry.room = room;
        entry.occupiedNs = nowNs;
        registry.onOpened(room.shared().handle());
        tickRate.ifPresent(room::setTickRate);
        room.begin(this, nowNs);
    }

    /** Clients are told no more than that it failed, and cannot fill the log by trying again. */
    private Refusal refusalFor(String name, Throwable cause, long nowNs) {
        if (nowNs >= warningNs) {
            warningNs = nowNs + WARNING_NS;
            loader.logNotOpened(name, cause);
        }
        return cause instanceof StoredRooms.LimitException
                ? new Refusal(
                        Reason.FULL,
                        "The server has no room " + RoomNames.quote(name) + ", and stores no more for this player.")
                : new Refusal(Reason.FAILED, "The server could not open the room " + RoomNames.quote(name) + ".");
    }

    /**
     * The host waits: for the room that it asked for to load, or for another room of that name to finish opening or
     * closing.
     */
    private record HostWaiter(Order order, LongConsumer next, boolean isOwnLoad) implements Waiter {
        @Override
        public boolean hasGone() {
            return false;
        }

        @Override
        public void retry(long nowNs) {
            next.accept(nowNs);
        }

        @Override
        public void onFailure(Refusal refusal, Throwable cause, long nowNs) {
            if (isOwnLoad) {
                order.onRefused(cause);
            } else {
                next.accept(nowNs);
            }
        }
    }
}
