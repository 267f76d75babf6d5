package dev.tactus.arena.bot;

import dev.tactus.arena.Arena;
import dev.tactus.arena.BotScript;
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
import java.util.List;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.HdrHistogram.Histogram;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A headless player that follows a {@link BotScript}. Only one thread at a time may use it, except where a method says
 * otherwise. It reads only the clock that it is given, so it also runs on virtual time.
 */
public final class ArenaBot implements AutoCloseable {
    private static final long DRAIN_NS = 5_000_000_000L;

    /** Bounds how late a stop is noticed, and keeps the server from thinking that the game has stopped polling. */
    private static final long MAX_WAIT_NS = 50_000_000L;

    private final BotPlan plan;
    private final LongSupplier clockNs;
    private final BotListener listener;
    private final BotInputTracker inputTracker;
    private final Client<Arena> client;

    /** Null until the bot is live. */
    private @Nullable BotScript script;

    private long liveAtNs;
    private long drainingSinceNs;
    private boolean draining;
    private boolean corrupted;
    private long reconnects;
    private long desyncs;
    private volatile boolean stopping;
    private volatile @Nullable BotReport report;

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
        this.plan = plan;
        this.clockNs = clockNs;
        this.listener = listener;
        this.inputTracker = new BotInputTracker(listener);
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
        if (script != null && !draining) {
            play(script);
        }
        client.poll();
        if (client.status().isLive()) {
            noteLive();
        }
        boolean settled = inputTracker.outstanding() == 0 && client.status().phase() != Status.Phase.REPAIRING;
        boolean drained = draining && (settled || clockNs.getAsLong() - drainingSinceNs >= DRAIN_NS);
        if (drained || client.status().isClosed() || (stopping && script == null)) {
            close();
        }
    }

    /** When {@link #work} is next needed, unless the client has something sooner. */
    public long nextDueNs() {
        long nowNs = clockNs.getAsLong();
        if (script == null || draining) {
            return nowNs + MAX_WAIT_NS;
        }
        long waitNs = Math.min(script.dueNs() - nowNs, plan.playNs() - (nowNs - liveAtNs));
        return nowNs + Math.min(waitNs, MAX_WAIT_NS);
    }

    /** Makes the bot stand still, wait up to 5 seconds for its outstanding inputs, and leave. Any thread may call it. */
    public void stop() {
        stopping = true;
    }

    /** Whether the bot has left. Any thread may ask. */
    public boolean isDone() {
        return report != null;
    }

    /**
     * How the match went. Any thread may ask.
     *
     * @throws IllegalStateException before the bot is done
     */
    public BotReport report() {
        BotReport result = report;
        if (result == null) {
            throw new IllegalStateException("The bot is still playing");
        }
        return result;
    }

    /** Leaves at once. */
    @Override
    public void close() {
        if (isDone()) {
            return;
        }
        BotReport result = new BotReport(
                script != null,
                client.status(),
                x(),
                y(),
                inputTracker.commandsSent,
                inputTracker.commandsApplied,
                inputTracker.commandsUnknown,
                inputTracker.lost(),
                inputTracker.digest.value(),
                client.count(Counter.HASH_CHECKS),
                desyncs,
                client.count(Counter.REPAIRS),
                inputTracker.latencyNs.copy(),
                new BotReport.Prediction(
                        client.isPredictionEnabled() ? inputTracker.predictedLatencyNs.copy() : new Histogram(3),
                        inputTracker.onPredictedTick,
                        client.count(Counter.ROLLBACKS)));
        try {
            client.close();
        } finally {
            report = result;
        }
    }

    private void play(BotScript inputs) {
        long nowNs = clockNs.getAsLong();
        while (inputs.dueNs() - nowNs <= 0 && inputs.dueNs() - liveAtNs < plan.playNs()) {
            long dueNs = inputs.dueNs();
            boolean command = inputs.isCommand();
            DirectBuffer payload = inputs.take(client.state(), client.player());
            if (maySend() && command) {
                inputTracker.onCommand(client.send(payload, 0, payload.capacity()), dueNs, payload);
            } else if (maySend()) {
                hold(payload, dueNs);
            }
        }
        if (stopping || nowNs - liveAtNs >= plan.playNs()) {
            draining = true;
            drainingSinceNs = nowNs;
            if (maySend()) {
                hold(inputs.standStill(), nowNs);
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

    private void hold(DirectBuffer payload, long dueNs) {
        inputTracker.onHeld(client.hold(payload, 0, payload.capacity()), dueNs);
    }

    private void noteLive() {
        if (script == null && (plan.spectator() || client.confirmedState().isPresent(client.player()))) {
            liveAtNs = clockNs.getAsLong();
            script = new BotScript(plan.seed(), liveAtNs);
            inputTracker.measureFrom(liveAtNs + plan.warmUpNs());
            reconnects = client.count(Counter.RECONNECTS);
            listener.onJoined(client.player(), client.confirmedTick(), x(), y());
        } else if (script != null && client.count(Counter.RECONNECTS) > reconnects) {
            reconnects = client.count(Counter.RECONNECTS);
            listener.onReconnected(client.confirmedTick());
        }
    }

    private boolean hasPlace() {
        return client.hasState() && client.confirmedState().isKnown(client.player());
    }

    private int x() {
        return hasPlace() ? client.confirmedState().x(client.player()) : 0;
    }

    private int y() {
        return hasPlace() ? client.confirmedState().y(client.player()) : 0;
    }

    private final class ClientEvents implements ClientListener<Arena> {
        @Override
        public void onStatus(Status status) {
            listener.onStatus(status);
        }

        /** A bot is always ready. */
        @Override
        public void onLobby(List<LobbyMember> members) {
            if (!members.isEmpty() && !plan.spectator()) {
                client.setReady(true);
            }
        }

        @Override
        public void onTick(Arena state, Tick tick) {
            listener.onTick(tick);
            for (int i = 0; i < tick.eventCount(); i++) {
                Event event = tick.event(i);
                if (event.kind() == Event.Kind.JOINED && event.player() == client.player()) {
                    inputTracker.onJoined();
                }
            }
            if (!corrupted && script != null && tick.number() >= plan.corruptAtTick() && tick.playerCount() > 0) {
                corrupted = true;
                state.corruptScore(hasPlace() ? client.player() : tick.player(0));
            }
        }

        @Override
        public void onInput(long id, Outcome outcome) {
            inputTracker.onOutcome(id, outcome, client.confirmedTick(), clockNs.getAsLong());
        }

        @Override
        public void onInputPredicted(long id, long tick) {
            inputTracker.onPredicted(id, tick, clockNs.getAsLong());
        }

        @Override
        public void onHash(long tick, long hash) {
            listener.onHash(tick, hash);
        }

        @Override
        public void onDesync(long tick) {
            desyncs++;
            listener.onDesync(tick);
        }

        @Override
        public void onRepair(DesyncReport report) {
            listener.onRepair(report);
        }

        @Override
        public void onFileError(UncheckedIOException error) {
            listener.onFileError(error);
        }
    }
}
