package dev.tactus.arena.bot;

import dev.tactus.arena.Arena;
import dev.tactus.arena.BotScript;
import dev.tactus.arena.PathWatcher;
import dev.tactus.game.Event;
import dev.tactus.game.Tick;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.Counter;
import dev.tactus.match.DesyncReport;
import dev.tactus.match.LobbyMember;
import dev.tactus.match.Outcome;
import dev.tactus.match.Status;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/**
 * A headless client whose players each follow a {@link BotScript}.
 * Only one thread at a time may use it, except where a method says
 * otherwise. It reads only the clock that it is given, so it also runs on virtual time.
 */
public final class ArenaBot implements AutoCloseable {
    private static final long DRAIN_NS = 5_000_000_000L;

    /** Bounds how late a stop is noticed, and keeps the server from thinking that the game has stopped polling. */
    private static final long MAX_WAIT_NS = 50_000_000L;

    private final BotPlan plan;
    private final LongSupplier clockNs;
    private final List<BotListener> listeners;
    private final Client<Arena> client;
    private final PathWatcher path;

    /** Empty until the bot is live. */
    private BotSeat[] seats = {};

    private long liveAtNs;
    private long drainingSinceNs;
    private boolean draining;
    private boolean corrupted;
    private long reconnects;
    private long desyncs;
    private volatile boolean stopping;
    private volatile List<BotReport> reports = List.of();

    /**
     * Begins to join.
     *
     * @param clockNs a monotonic clock, real or virtual
     * @param connect opens a client with the listener that it is given
     */
    public ArenaBot(
            BotPlan plan,
            LongSupplier clockNs,
            BotListener listener,
            Function<ClientListener<Arena>, Client<Arena>> connect) {
        this(plan, clockNs, List.of(listener), connect);
    }

    /** Begins to join with a listener for each of the client's local players. Each also hears what happens to the client. */
    public ArenaBot(
            BotPlan plan,
            LongSupplier clockNs,
            List<? extends BotListener> listeners,
            Function<ClientListener<Arena>, Client<Arena>> connect) {
        this.plan = plan;
        this.clockNs = clockNs;
        this.listeners = List.copyOf(listeners);
        this.path = new PathWatcher(now -> this.listeners.forEach(listener -> listener.onPath(now)));
        this.client = connect.apply(new ClientEvents());
    }

    /** Plays on this thread until the bot is done. An exception from the client ends it too. */
    public void run() {
        try {
            for (work(); !isDone(); work()) {
                client.await(Math.max(0, nextDueNs() - clockNs.getAsLong()));
            }
        } finally {
            close();
        }
    }

    /** Sends the inputs that are due and steps the ticks that have arrived. It blocks only while the bot leaves. */
    public void work() {
        if (isDone()) {
            return;
        }
        if (hasJoined() && !draining) {
            play();
        }
        client.poll();
        path.check(client);
        if (client.status().isLive()) {
            noteLive();
        }
        boolean drained = draining && (isSettled() || clockNs.getAsLong() - drainingSinceNs >= DRAIN_NS);
        if (drained || client.status().isClosed() || (stopping && !hasJoined())) {
            close();
        }
    }

    /** When {@link #work} is next needed, unless the client has something sooner. */
    public long nextDueNs() {
        long nowNs = clockNs.getAsLong();
        if (!hasJoined() || draining) {
            return nowNs + MAX_WAIT_NS;
        }
        long waitNs = plan.playNs() - (nowNs - liveAtNs);
        for (BotSeat seat : seats) {
            waitNs = Math.min(waitNs, seat.dueNs() - nowNs);
        }
        return nowNs + Math.min(waitNs, MAX_WAIT_NS);
    }

    /** Makes the bot stand still, wait up to 5 seconds for its outstanding inputs, and leave. Any thread may call it. */
    public void stop() {
        stopping = true;
    }

    /** Whether the bot has left. Any thread may ask. */
    public boolean isDone() {
        return !reports.isEmpty();
    }

    /**
     * How the match went for the first player. Any thread may ask.
     *
     * @throws IllegalStateException before the bot is done
     */
    public BotReport report() {
        return reports().get(0);
    }

    /** As {@link #report}, for each local player. */
    public List<BotReport> reports() {
        if (!isDone()) {
            throw new IllegalStateException("The bot is still playing");
        }
        return reports;
    }

    /** Leaves at once. */
    @Override
    public void close() {
        if (isDone()) {
            return;
        }
        List<BotReport> result = IntStream.range(0, listeners.size())
                .mapToObj(local -> hasJoined() ? seats[local].report(desyncs) : BotSeat.neverLive(client, desyncs))
                .toList();
        try {
            client.close();
        } finally {
            reports = result;
        }
    }

    private boolean hasJoined() {
        return seats.length > 0;
    }

    private boolean isSettled() {
        return client.status().phase() != Status.Phase.REPAIRING
                && Arrays.stream(seats).allMatch(seat -> seat.inputTracker.outstanding() == 0);
    }

    private void play() {
        long nowNs = clockNs.getAsLong();
        if (stopping || nowNs - liveAtNs >= plan.playNs()) {
            draining = true;
            drainingSinceNs = nowNs;
        }
        for (BotSeat seat : seats) {
            while (seat.dueNs() - nowNs <= 0 && seat.dueNs() - liveAtNs < plan.playNs()) {
                seat.playNext(maySend());
            }
            if (draining && maySend()) {
                seat.standStill(nowNs);
            }
        }
    }

    /** A bot keeps sending through an outage, as a person would, but not while the match is waiting, paused or over. */
    private boolean maySend() {
        return switch (client.status().phase()) {
            case WAITING, PAUSED, ENDED, CLOSED -> false;
            default -> !plan.spectator();
        };
    }

    private void noteLive() {
        if (!hasJoined()
                && client.localPlayers().stream()
                        .allMatch(player -> client.confirmedState().isPresent(player.player()))) {
            liveAtNs = clockNs.getAsLong();
            reconnects = client.count(Counter.RECONNECTS);
            seats = IntStream.range(0, listeners.size())
                    .mapToObj(local -> new BotSeat(client, local, plan, listeners.get(local), liveAtNs))
                    .toArray(BotSeat[]::new);
            for (BotSeat seat : seats) {
                seat.listener.onJoined(seat.player(), client.confirmedTick(), seat.x(), seat.y());
            }
        } else if (hasJoined() && client.count(Counter.RECONNECTS) > reconnects) {
            reconnects = client.count(Counter.RECONNECTS);
            listeners.forEach(listener -> listener.onReconnected(client.confirmedTick()));
        }
    }

    /** The tracker of the player who gave an input. */
    private BotInputTracker trackerOf(long id) {
        for (BotSeat seat : seats) {
            if (seat.inputTracker.awaits(id)) {
                return seat.inputTracker;
            }
        }
        throw new IllegalStateException("No player of this bot waits for input " + id);
    }

    private final class ClientEvents implements ClientListener<Arena> {
        @Override
        public void onStatus(Status status) {
            listeners.forEach(listener -> listener.onStatus(status));
        }

        /** A bot is always ready. */
        @Override
        public void onLobby(List<LobbyMember> members) {
            if (!members.isEmpty()) {
                client.localPlayers().forEach(player -> player.setReady(true));
            }
        }

        @Override
        public void onTick(Arena state, Tick tick) {
            for (int local = 0; local < listeners.size(); local++) {
                listeners.get(local).onTick(tick);
            }
            for (int i = 0; i < tick.eventCount(); i++) {
                Event event = tick.event(i);
                if (event.kind() == Event.Kind.JOINED) {
                    Arrays.stream(seats)
                            .filter(seat -> seat.player() == event.player())
                            .forEach(seat -> seat.inputTracker.onJoined());
                }
            }
            if (!corrupted && hasJoined() && tick.number() >= plan.corruptAtTick() && tick.playerCount() > 0) {
                corrupted = true;
                state.corruptScore(seats[0].hasPlace() ? client.player() : tick.player(0));
            }
        }

        @Override
        public void onInput(long id, Outcome outcome) {
            trackerOf(id).onOutcome(id, outcome, client.confirmedTick(), clockNs.getAsLong());
        }

        @Override
        public void onInputPredicted(long id, long tick) {
            trackerOf(id).onPredicted(id, tick, clockNs.getAsLong());
        }

        @Override
        public void onHash(long tick, long hash) {
            listeners.forEach(listener -> listener.onHash(tick, hash));
        }

        @Override
        public void onHostChange(long tick) {
            listeners.forEach(listener -> listener.onHostChange(tick));
        }

        @Override
        public void onDesync(long tick) {
            desyncs++;
            listeners.forEach(listener -> listener.onDesync(tick));
        }

        @Override
        public void onRepair(DesyncReport report) {
            listeners.forEach(listener -> listener.onRepair(report));
        }

        @Override
        public void onFileError(UncheckedIOException error) {
            listeners.get(0).onFileError(error);
        }
    }
}
