package dev.tactus.internal.server.room;

import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.game.Reason;
import dev.tactus.game.Simulation;
import dev.tactus.internal.server.archive.RoomNames;
import dev.tactus.internal.server.context.Context;
import dev.tactus.internal.server.schedule.Agenda;
import dev.tactus.internal.server.seat.Applicant;
import dev.tactus.internal.server.seat.Dismissals;
import dev.tactus.internal.server.seat.Refusal;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The rooms of a server, from opening to closing. A name is taken, and counts towards {@code max-rooms}, from when its
 * world begins to load until its files are finished, so two rooms never write one file. It belongs to the network thread,
 * except where a method says otherwise.
 *
 * @param <S> the game's state
 */
public final class Rooms<S extends Simulation> implements RoomAgent.Owner {
    /** Somebody who waits for a room to open, or to finish closing. */
    public interface Waiter {
        boolean hasGone();

        /** The room has opened, or its name is free again. */
        void retry(long nowNs);

        void onFailure(Refusal refusal, Throwable cause, long nowNs);
    }

    private static final System.Logger LOG = System.getLogger(Rooms.class.getName());
    private static final long WARNING_NS = 10_000_000_000L;

    private final Map<String, List<Waiter>> changing = new HashMap<>();
    private final Map<String, RoomAgent<S>> byName = new HashMap<>();
    private final List<RoomAgent<S>> open = new CopyOnWriteArrayList<>();

    /** Every room that holds files, whether or not the network thread has seen it yet. */
    private final Queue<RoomAgent<S>> unfinished = new ConcurrentLinkedQueue<>();

    private final Dismissals dismissals = new Dismissals();
    private final Timetable timetable = new Timetable();
    private final Context context;
    private final ServerListener<S> listener;
    private final BiConsumer<Room, Throwable> onFailure;
    private final RoomMaker<S> maker;
    private final RoomAgent<S> main;
    private OptionalInt tickRate = OptionalInt.empty();
    private long warnNs;
    private boolean stopped;

    /** Makes the main room on the caller's thread, before the network thread runs. */
    public Rooms(Context context, Game<S> game, ServerListener<S> listener, BiConsumer<Room, Throwable> onFailure) {
        this.context = context;
        this.listener = listener;
        this.onFailure = onFailure;
        maker = new RoomMaker<>(context, timetable, game, listener, this);
        main = maker.main();
        unfinished.add(main);
    }

    /** Lets the main room run. The caller's thread does this too. */
    public void begin() {
        register(main, false, 0);
    }

    public Timetable timetable() {
        return timetable;
    }

    /** For any thread. */
    public RoomAgent<S> main() {
        return main;
    }

    /** The open rooms, oldest first. For any thread. */
    public List<RoomAgent<S>> all() {
        return open;
    }

    public @Nullable RoomAgent<S> find(String name) {
        return byName.get(name);
    }

    public int clients() {
        return open.stream().mapToInt(room -> room.seats().occupied().length).sum();
    }

    public void setTickRate(int value) {
        tickRate = OptionalInt.of(value);
        open.forEach(room -> room.setTickRate(value));
    }

    /** Why a client cannot have its room, as far as that shows without opening it. */
    public @Nullable Refusal examine(Applicant applicant) {
        Refusal dismissal = dismissals.of(applicant);
        if (dismissal != null) {
            return dismissal;
        }
        RoomAgent<S> room = find(applicant.room());
        return room == null ? examineClosed(applicant.room()) : room.examine(applicant);
    }

    private @Nullable Refusal examineClosed(String name) {
        if (!RoomNames.isAllowed(name)) {
            return new Refusal(Reason.NO_SUCH_ROOM, RoomNames.RULE + ".");
        }
        if (changing.containsKey(name)) {
            return null;
        }
        if (!context.get(Settings.ROOM_ON_DEMAND)) {
            return new Refusal(Reason.NO_SUCH_ROOM, "The server has no room " + RoomNames.quote(name) + ".");
        }
        return isFull()
                ? new Refusal(
                        Reason.FULL,
                        "The server has no room " + RoomNames.quote(name) + ", and cannot open more than "
                                + context.get(Settings.MAX_ROOMS) + ".")
                : null;
    }

    boolean isFull() {
        return byName.size() + changing.size() >= context.get(Settings.MAX_ROOMS);
    }

    /** Queues a waiter if the room is opening or closing, and returns whether it is. */
    public boolean await(String name, Waiter waiter) {
        List<Waiter> waiters = changing.get(name);
        if (waiters != null) {
            waiters.removeIf(Waiter::hasGone);
            waiters.add(waiter);
        }
        return waiters != null;
    }

    /** Begins to open a room whose name is free. */
    public void open(String name, boolean onDemand, byte[] parameters, Waiter waiter) {
        changing.put(name, new ArrayList<>(List.of(waiter)));
        int rate = tickRate.orElse(context.get(Settings.TICK_RATE));
        // The game's code may never return, which the simulation's threads allow for and those of slow work do not.
        context.platform().simulation().execute(() -> {
            try {
                RoomAgent<S> room = maker.other(name, onDemand, parameters, rate);
                unfinished.add(room);
                context.mailbox().post(nowNs -> onOpened(room, onDemand, nowNs));
            } catch (RuntimeException | Error e) {
                context.mailbox().post(nowNs -> onNotOpened(name, e, nowNs));
            }
        });
    }

    @Override
    public void onFailure(Room room, Throwable cause) {
        onFailure.accept(room, cause);
    }

    @Override
    public void close(RoomAgent<?> room) {
        open.remove(room);
        context.mailbox().post(nowNs -> retire(room, nowNs));
    }

    /** Stops every room's ticks, and sends everybody away. */
    public void stop(long nowNs) {
        stopped = true;
        byName.values().forEach(room -> room.close(Refusal.SERVER_CLOSED, nowNs));
    }

    /** For any thread. */
    public void refuseCalls() {
        unfinished.forEach(room -> room.controls().shut());
    }

    /**
     * Saves every room and finishes its files, on the caller's thread, once the platform has closed. It returns the first
     * failure, and logs the others.
     */
    public @Nullable Throwable finish() {
        Throwable first = null;
        for (RoomAgent<S> room : unfinished) {
            try {
                room.finish();
            } catch (RuntimeException | Error e) {
                if (first == null) {
                    first = e;
                } else {
                    LOG.log(Level.ERROR, "Room " + RoomNames.quote(room.name()) + " failed as it closed", e);
                }
            }
        }
        return first;
    }

    private void register(RoomAgent<S> room, boolean onDemand, long nowNs) {
        byName.put(room.name(), room);
        open.add(room);
        tickRate.ifPresent(room::setTickRate);
        SlowWatch slow =
                new SlowWatch(room.controls(), listener, context.platform().slowWork());
        Vacancy vacancy = new Vacancy(onDemand ? context.nanos(Settings.ROOM_LINGER) : Agenda.NEVER, nowNs);
        room.begin(at -> {
            slow.check(at);
            if (vacancy.isOver(room.seats().occupied().length == 0, at)) {
                retire(room, at);
            }
        });
    }

    private void onOpened(RoomAgent<S> room, boolean onDemand, long nowNs) {
        if (!stopped) {
            List<Waiter> waiters = take(room.name());
            register(room, onDemand, nowNs);
            waiters.forEach(waiter -> waiter.retry(nowNs));
        }
    }

    /** Clients are told no more than that it failed, and cannot fill the log by trying again. */
    private void onNotOpened(String name, Throwable cause, long nowNs) {
        boolean noPlace = cause instanceof RoomMaker.NoPlaceException;
        if (nowNs >= warnNs) {
            warnNs = nowNs + WARNING_NS;
            context.platform().slowWork().execute(() -> warn(name, cause));
        }
        Refusal refusal = noPlace
                ? new Refusal(Reason.FULL, "The server has no room " + RoomNames.quote(name) + ", and stores no more.")
                : new Refusal(Reason.FAILED, "The server could not open the room " + RoomNames.quote(name) + ".");
        take(name).forEach(waiter -> waiter.onFailure(refusal, cause, nowNs));
    }

    private static void warn(String name, Throwable cause) {
        String what = "Room " + RoomNames.quote(name) + " was not opened";
        if (cause instanceof UncheckedIOException || cause instanceof RoomMaker.NoPlaceException) {
            LOG.log(Level.WARNING, what + ": " + cause.getMessage());
        } else {
            LOG.log(Level.ERROR, what, cause);
        }
    }

    private void retire(RoomAgent<?> room, long nowNs) {
        String name = room.name();
        if (stopped || !byName.remove(name, room)) {
            return;
        }
        open.remove(room);
        changing.put(name, new ArrayList<>());
        dismissals.note(room.seats());
        room.retire(nowNs, () -> {
            unfinished.remove(room);
            context.mailbox().post(at -> take(name).forEach(waiter -> waiter.retry(at)));
        });
    }

    private List<Waiter> take(String name) {
        List<Waiter> waiters = changing.remove(name);
        return waiters == null ? List.of() : waiters;
    }

    /** How long a room has been empty. */
    private static final class Vacancy {
        private final long limitNs;
        private long sinceNs;

        Vacancy(long limitNs, long nowNs) {
            this.limitNs = limitNs;
            sinceNs = nowNs;
        }

        boolean isOver(boolean empty, long nowNs) {
            sinceNs = empty ? sinceNs : nowNs;
            return nowNs - sinceNs >= limitNs;
        }
    }
}
