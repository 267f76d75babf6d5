package dev.tactus.internal.server.room;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.server.connection.Refusal;
import dev.tactus.internal.server.session.Applicant;
import dev.tactus.internal.server.storage.RoomNames;
import dev.tactus.internal.server.storage.RoomOpener;
import dev.tactus.internal.server.storage.StoredRooms;
import dev.tactus.internal.server.takeover.Takeover;
import dev.tactus.internal.wire.Redirect;
import dev.tactus.match.Room;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The rooms of a server, by name. A name is taken from when its world begins to load until its files are finished. So
 * two rooms never write one file, and a game that hangs cannot be made to hang a second thread.
 */
public final class RoomTable implements HostedRoom.Owner {
    /** Takes the answer to a call of {@code Server.openRoom}. */
    interface Order {
        void onOpened(Room room);

        void onRefused(Throwable cause);
    }

    private static final long WARNING_NS = 10_000_000_000L;

    private final Map<String, RoomEntry> entries = new LinkedHashMap<>();
    private final Settings settings;
    private final RoomLoader loader;
    private final RoomRegistry registry;
    private final RoomHooks hooks;
    private final MainRoom main;
    private final long lingerNs;
    private final int maxRooms;

    /** The rate that the host has set for all rooms. */
    private OptionalInt tickRate = OptionalInt.empty();

    private long warningNs;
    private boolean stopped;

    public RoomTable(Settings settings, RoomLoader loader, RoomRegistry registry, MainRoom main, RoomHooks hooks) {
        this.main = main;
        this.hooks = hooks;
        this.settings = settings;
        this.loader = loader;
        this.registry = registry;
        lingerNs = settings.get(Settings.ROOM_LINGER).toNanos();
        maxRooms = settings.get(Settings.MAX_ROOMS);
    }

    /** Lets the main room run. The thread that starts the server does this, before the network thread runs. */
    public void begin(HostedRoom room) {
        RoomEntry entry = new RoomEntry(null);
        entries.put(Room.MAIN, entry);
        register(entry, room, 0);
    }

    /** Opens the main room of a server that started without it, unless its name is taken. */
    public void openMain(Consumer<Throwable> onFailure, long nowNs) {
        if (!stopped && !entries.containsKey(Room.MAIN)) {
            ask(Room.MAIN, null, new HostWaiter(onFailure, at -> {}, true), loader::loadMain, nowNs);
        }
    }

    /**
     * Goes on with an earlier server's room. Logins wait while it loads.
     *
     * @param opener the client that opened the room, or null if it is the host's
     */
    public void takeOver(Takeover takeover, @Nullable RoomOpener opener, Consumer<Throwable> onFailure, long nowNs) {
        String name = takeover.room();
        // One that is open was still loading while the room was played elsewhere.
        Optional.ofNullable(find(name)).ifPresent(outdated -> evict(outdated, null, nowNs));
        if (stopped) {
            onFailure.accept(new IllegalStateException("The server has closed"));
        } else if (await(name, new HostWaiter(onFailure, at -> takeOver(takeover, opener, onFailure, at), false))) {
            Objects.requireNonNull(entries.get(name)).blocksTakeover = true;
        } else {
            RoomEntry entry = reserve(name, opener, new HostWaiter(onFailure, at -> {}, true));
            entry.isTakeover = true;
            loader.loadInherited(takeover, opener != null, outcomeFor(name, entry));
        }
    }

    /** Whether a takeover waits for this name. A room that has yet to open under it must give way. */
    public boolean blocksTakeover(String name) {
        RoomEntry entry = entries.get(name);
        return entry != null && entry.blocksTakeover;
    }

    /** Has somebody wait if the room is being taken over, and returns whether it is. */
    public boolean awaitTakeover(String name, RoomWaiter waiter) {
        RoomEntry entry = entries.get(name);
        return entry != null && entry.isTakeover && await(name, waiter);
    }

    /**
     * Gives up a room that goes on elsewhere. It commits no further tick, and its clients get no goodbye.
     *
     * @param redirect where they are sent, or null if they must find the room themselves
     */
    public void evict(HostedRoom room, @Nullable Redirect redirect, long nowNs) {
        RoomEntry entry = entries.get(room.name());
        if (!stopped && entry != null && (entry.room == room || entry.closing == room)) {
            entry.room = null;
            entry.closing = null;
            registry.onClosing(room.handle());
            room.leave(redirect, nowNs);
            finish(room);
        }
    }

    public @Nullable HostedRoom find(String name) {
        RoomEntry entry = entries.get(name);
        return entry == null ? null : entry.room;
    }

    /** Whether a room of this name is open, opening or closing. */
    public boolean isTaken(String name) {
        return entries.containsKey(name);
    }

    /** The client that a room belongs to, or null if it is the host's or its name is free. */
    public @Nullable RoomOpener openerOf(String name) {
        RoomEntry entry = entries.get(name);
        return entry == null ? null : entry.opener;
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
        RoomEntry entry = entries.get(applicant.room());
        if (entry != null) {
            return entry.room == null ? null : entry.room.examine(applicant, nowNs);
        }
        if (applicant.room().equals(Room.MAIN)) {
            return null;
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
    public void openForClient(String name, RoomOpener opener, RoomWaiter waiter, long nowNs) {
        if (await(name, waiter)) {
            return;
        }
        if (name.equals(Room.MAIN)) {
            ask(name, null, waiter, loader::loadMain, nowNs);
        } else {
            ask(name, opener, waiter, outcome -> loader.loadForClient(name, opener, rateOfNewRooms(), outcome), nowNs);
        }
    }

    /**
     * Opens a room for the host. Rooms that clients opened do not count towards the host's {@code max-rooms}. If a
     * client has opened this room with the same parameters, it becomes the host's. With other parameters it is closed
     * and opened again.
     */
    void openForHost(String name, DirectBuffer parameters, Order order, long nowNs) {
        RoomEntry entry = entries.get(name);
        HostedRoom room = find(name);
        if (stopped) {
            return;
        }
        if (name.equals(Room.MAIN) || (entry != null && room != null && entry.opener == null)) {
            order.onRefused(new IllegalStateException("Room " + RoomNames.quote(name) + " is open already"));
        } else if (entry != null && room == null) {
            await(name, new HostWaiter(order::onRefused, at -> openForHost(name, parameters, order, at), false));
        } else if (entries.values().stream()
                        .filter(other -> other.opener == null)
                        .count()
                >= maxRooms) {
            order.onRefused(new IllegalStateException(
                    "Room " + RoomNames.quote(name) + " would be one too many: max-rooms is " + maxRooms));
        } else if (entry == null || room == null) {
            RoomWaiter waiter = new HostWaiter(order::onRefused, at -> answer(order, name), true);
            ask(name, null, waiter, outcome -> loader.loadForHost(name, parameters, rateOfNewRooms(), outcome), nowNs);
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
    public void stop(Refusal refusal, long nowNs) {
        stopped = true;
        open().forEach(room -> room.closeLastTicks(nowNs));
        entries.values().stream()
                .flatMap(entry -> Stream.of(entry.room, entry.closing))
                .filter(Objects::nonNull)
                .toList()
                .forEach(room -> room.stop(refusal, nowNs));
    }

    @Override
    public void afterTurn(HostedRoom room, long nowNs) {
        RoomEntry entry = Objects.requireNonNull(entries.get(room.name()));
        hooks.onTurn(room, nowNs);
        if (entry.closing == room) {
            closeIfCommitted(entry, room, nowNs);
        } else if (entry.opener == null || room.sessions().size() > 0) {
            entry.occupiedNs = nowNs;
        } else if (nowNs - entry.occupiedNs >= lingerNs) {
            onCloseRequested(room, nowNs);
        }
    }

    @Override
    public void onCloseRequested(HostedRoom room, long nowNs) {
        RoomEntry entry = entries.get(room.name());
        if (stopped || entry == null || entry.room != room) {
            return;
        }
        entry.room = null;
        entry.closing = room;
        registry.onClosing(room.handle());
        room.closeLastTicks(nowNs);
        closeIfCommitted(entry, room, nowNs);
    }

    /** The rooms that are open. */
    public List<HostedRoom> open() {
        return entries.values().stream()
                .map(entry -> entry.room)
                .filter(Objects::nonNull)
                .toList();
    }

    private void answer(Order order, String name) {
        HostedRoom room = find(name);
        if (room == null) {
            order.onRefused(new IllegalStateException("Room " + RoomNames.quote(name) + " is being taken over"));
        } else {
            order.onOpened(room.handle());
        }
    }

    private void closeIfCommitted(RoomEntry entry, HostedRoom room, long nowNs) {
        if (room.committer().isCommitted()) {
            entry.closing = null;
            room.stop(Refusal.ROOM_CLOSED, nowNs);
            finish(room);
        }
    }

    private void finish(HostedRoom room) {
        room.finish(loader.whenFinished(
                room.shared().closer(), at -> free(room.name(), at).forEach(waiter -> waiter.retry(at))));
    }

    /** Frees a name, and returns those who waited for it. */
    private List<RoomWaiter> free(String name, long nowNs) {
        RoomEntry entry = Objects.requireNonNull(entries.remove(name));
        hooks.onRoomFreed(name, nowNs);
        return entry.takeWaiters();
    }

    private int rateOfNewRooms() {
        return tickRate.orElse(settings.get(Settings.TICK_RATE));
    }

    /** Queues a waiter if the name is taken, and returns whether it is. */
    private boolean await(String name, RoomWaiter waiter) {
        RoomEntry entry = entries.get(name);
        if (entry != null) {
            entry.add(waiter);
        }
        return entry != null;
    }

    /** Takes a free name for a room that is about to load. */
    private RoomEntry reserve(String name, @Nullable RoomOpener opener, RoomWaiter waiter) {
        RoomEntry entry = new RoomEntry(opener);
        entry.add(waiter);
        entries.put(name, entry);
        return entry;
    }

    /** Takes a free name, and loads its room if the extensions allow that. */
    private void ask(
            String name,
            @Nullable RoomOpener opener,
            RoomWaiter waiter,
            Consumer<RoomLoader.Listener> load,
            long nowNs) {
        RoomEntry entry = reserve(name, opener, waiter);
        RoomHooks.Permit permit = new RoomHooks.Permit() {
            @Override
            public void grant(long atNs) {
                if (!stopped) {
                    load.accept(outcomeFor(name, entry));
                }
            }

            @Override
            public void redirect(String address, long atNs) {
                free(name, atNs).forEach(each -> each.onElsewhere(address, atNs));
            }

            @Override
            public void refuse(Refusal refusal, long atNs) {
                free(name, atNs)
                        .forEach(each -> each.onFailure(refusal, new IllegalStateException(refusal.message()), atNs));
            }
        };
        hooks.beforeOpen(name, opener, permit, nowNs);
    }

    private RoomLoader.Listener outcomeFor(String name, RoomEntry entry) {
        return new RoomLoader.Listener() {
            @Override
            public void onOpened(HostedRoom room, long nowNs) {
                if (!stopped) {
                    List<RoomWaiter> waiters = entry.takeWaiters();
                    register(entry, room, nowNs);
                    waiters.forEach(each -> each.retry(nowNs));
                }
            }

            @Override
            public void onNotOpened(Throwable cause, long nowNs) {
                Refusal refusal = refusalFor(name, cause, nowNs);
                free(name, nowNs).forEach(each -> each.onFailure(refusal, cause, nowNs));
            }
        };
    }

    private void register(RoomEntry entry, HostedRoom room, long nowNs) {
        entry.room = room;
        entry.isTakeover = false;
        entry.occupiedNs = nowNs;
        if (room.name().equals(Room.MAIN)) {
            main.follow(room);
        }
        registry.onOpened(room.shared().handle());
        tickRate.ifPresent(room::setTickRate);
        room.begin(this, nowNs);
        hooks.onRoomOpened(room, nowNs);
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
}
