package dev.tactus.internal.client.game;

import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.client.shared.ClientInbox;
import dev.tactus.internal.client.shared.ClientStatus;
import dev.tactus.internal.client.shared.ConnectionPhase;
import dev.tactus.internal.client.shared.ConnectionState;
import dev.tactus.internal.client.shared.Subscription;
import dev.tactus.internal.client.shared.Timeline;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.replica.EngineState;
import dev.tactus.internal.stream.Outbound;
import dev.tactus.internal.wire.DesyncLimit;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Outcome;
import dev.tactus.match.Status;
import org.jspecify.annotations.Nullable;

/**
 * Follows each subscription that the network thread publishes: loads its snapshot, catches up, opens the input stream, and
 * then steps the ticks as they fall due. The status that the game sees is worked out here.
 *
 * @param <S> the game's state
 */
final class MatchFollower<S extends Simulation> {
    private final ConnectionState connection;
    private final ClientInbox inbox;
    private final Counters counters;
    private final boolean spectator;
    private final Game<S> game;
    private final ClientListener<S> listener;
    private final PlayerInputs inputs;
    private final ClientFiles files;
    private final PredictionController<S> prediction;
    private final DesyncLimit desyncs = new DesyncLimit();
    private final PlayoutTimer playout;

    private @Nullable ConfirmedSimulation<S> confirmed;
    private boolean ready;
    private boolean beyondRepair;
    private boolean lostInputs;

    /** Another server has taken the match over from a client that had caught up, and has to hear so at once. */
    private boolean handedOver;

    private long catchUpFromTick;

    MatchFollower(
            Game<S> game,
            ClientOptions options,
            ClientListener<S> listener,
            PlayerInputs inputs,
            ClientFiles files,
            PredictionController<S> prediction,
            ConnectionState connection,
            ClientInbox inbox,
            Counters counters) {
        this.prediction = prediction;
        this.files = files;
        this.connection = connection;
        this.inbox = inbox;
        this.counters = counters;
        this.game = game;
        this.listener = listener;
        this.inputs = inputs;
        spectator = options.isSpectator();
        playout = new PlayoutTimer(options.settings().get(Settings.PLAYOUT));
    }

    @Nullable
    ConfirmedSimulation<S> confirmed() {
        return confirmed;
    }

    double tickFraction(long nowNs) {
        return prediction.isRunning() ? prediction.fraction(nowNs) : playout.fraction(nowNs);
    }

    /** How long until there is a tick to step or a snapshot to load, as far as this side can tell. */
    long idleNs(long nowNs) {
        Subscription latest = connection.subscription();
        if (latest != null
                && !isFollowing(latest)
                && (latest.timeline().snapshot().isReady() || isOn(latest.timeline()))) {
            return 0;
        }
        if (confirmed == null || !(confirmed.canStep() || confirmed.canRepair())) {
            return prediction.idleNs(nowNs);
        }
        return waitNs(confirmed, nowNs);
    }

    /**
     * Tells the pacer when the latest tick became ready to step. Ticks that are caught up on say nothing of the next.
     */
    void inform(FramePacer pacer) {
        ConfirmedSimulation<S> current = confirmed;
        if (current != null && ready) {
            Timeline timeline = current.timeline();
            long readyNs = prediction.isRunning() ? timeline.receivedNs() : playout.readyNs(timeline);
            pacer.onTickReady(readyNs, current.state().tickRate());
        }
    }

    /** Moves on to the latest subscription, if it can be followed by now. */
    void follow(long nowNs) {
        Subscription latest = connection.subscription();
        ConfirmedSimulation<S> old = confirmed;
        if (latest != null && !isFollowing(latest)) {
            if (old != null && isOn(latest.timeline())) {
                Subscription earlier = old.subscription();
                handedOver = ready
                        && latest.welcome().generation() != earlier.welcome().generation();
                leave(earlier, latest, old.hasEnded());
                old.resume(latest);
                catchUpFromTick = old.state().tick();
                if (old.isRepairing()) {
                    askForRepair(old);
                }
                announceHost(earlier, latest, latest.welcome().sinceTick());
            } else if (latest.timeline().snapshot().isReady() && (old == null || !hasEndingLeft(old, latest))) {
                load(latest);
            }
        }
        if (confirmed != null) {
            confirmed.repairIfDue();
            playout.observe(confirmed.timeline(), confirmed.state().tickRate(), nowNs);
        }
    }

    /** Steps one tick if one is due. */
    boolean step(long nowNs) {
        ConfirmedSimulation<S> current = confirmed;
        if (current == null || !current.canStep() || waitNs(current, nowNs) > 0) {
            return false;
        }
        playout.onStepped(nowNs);
        boolean agreed = !current.isRepairing();
        current.step();
        if (agreed && current.isRepairing()) {
            counters.increment(Counter.DESYNCS);
            askForRepair(current);
            beyondRepair = !desyncs.allowsRepair(nowNs);
            listener.onDesync(current.differingTick());
        }
        if (!beyondRepair) {
            current.repairIfDue();
        }
        return true;
    }

    /** Whether the server has been told that the game has caught up. */
    boolean isReady() {
        return ready;
    }

    /** Whether a new host lacks inputs that were reported as applied, and that this client no longer has. */
    boolean hasLostInputs() {
        return lostInputs;
    }

    /** Whether {@link #updateServer} should come before the next step, so that the game is shown no catching up. */
    boolean isHandedOver() {
        return handedOver;
    }

    /** Whether the state has drifted too often to be repaired again. */
    boolean isBeyondRepair() {
        return beyondRepair;
    }

    /**
     * Tells the server once the game has caught up, and keeps the held input current. Returns whether there is
     * something to send.
     */
    boolean updateServer(long serverNs) {
        ConfirmedSimulation<S> current = confirmed;
        if (current == null) {
            return false;
        }
        boolean becameReady = !ready && isCaughtUp(current);
        handedOver = false;
        if (becameReady) {
            ready = true;
            Subscription subscription = current.subscription();
            Outbound stream = spectator ? null : inputs.open(subscription);
            inbox.postReady(subscription, stream, inputs.firstNumbers());
        }
        inputs.setFlowing(ready
                && connection.lastOpenPhase() == ConnectionPhase.CONNECTED
                && isFollowing(connection.subscription())
                && !current.state().isClosed());
        return inputs.syncHeld(current.state().roster(), current.welcome(), serverNs) || becameReady;
    }

    Status status() {
        ConfirmedSimulation<S> current = confirmed;
        ConnectionPhase phase = connection.lastOpenPhase();
        if (phase == ConnectionPhase.RECONNECTING || connection.isSubscriptionLost()) {
            return ClientStatus.RECONNECTING;
        }
        Subscription latest = connection.subscription();
        if (current == null || latest == null || !isOn(latest.timeline())) {
            return phase == ConnectionPhase.CONNECTED ? ClientStatus.DOWNLOADING : ClientStatus.CONNECTING;
        }
        EngineState state = current.state();
        if (current.isRepairing()) {
            return ClientStatus.REPAIRING;
        }
        if (state.isClosed()) {
            return ClientStatus.ENDED;
        }
        if (!ready || !isFollowing(latest)) {
            return ClientStatus.CATCHING_UP;
        }
        if (latest.welcome().waiting() && state.tick() == catchUpFromTick) {
            return ClientStatus.WAITING;
        }
        if (state.isPaused()) {
            return ClientStatus.PAUSED;
        }
        return spectator || state.roster().isPresent(current.welcome().player(0))
                ? ClientStatus.LIVE
                : ClientStatus.CATCHING_UP;
    }

    /** How far downloading or catching up has come. */
    double progress() {
        Subscription latest = connection.subscription();
        if (latest == null || confirmed == null || !isOn(latest.timeline())) {
            return latest == null ? 0 : latest.timeline().snapshot().progress();
        }
        long done = confirmed.state().tick() - catchUpFromTick;
        return ready
                ? 1
                : (double) done / Math.max(1, done + confirmed.timeline().ticksBehind());
    }

    /**
     * Smooth playout delays no tick while predicting: the predicted ticks set the pace, and early confirmation shortens
     * rollbacks.
     */
    private long waitNs(ConfirmedSimulation<S> current, long nowNs) {
        return ready && !current.isRepairing() && !prediction.isRunning() ? playout.waitNs(nowNs) : 0;
    }

    private void askForRepair(ConfirmedSimulation<S> current) {
        inbox.postDesync(current.subscription(), current.differingTick());
    }

    private void load(Subscription latest) {
        Subscription earlier = confirmed == null ? latest : confirmed.subscription();
        if (confirmed != null) {
            leave(earlier, latest, confirmed.hasEnded());
        }
        ConfirmedSimulation<S> loaded =
                new ConfirmedSimulation<>(game, listener, inputs, files, prediction, counters, latest);
        boolean knewEnd = confirmed != null
                && confirmed.state().isClosed()
                && confirmed.timeline().epoch() == latest.timeline().epoch();
        confirmed = loaded;
        catchUpFromTick = loaded.state().tick();
        inputs.onSnapshot(loaded.state().roster(), loaded.welcome());
        listener.onLoad(loaded.simulation());
        announceHost(earlier, latest, loaded.state().tick());
        if (loaded.state().isClosed() && !knewEnd) {
            loaded.end();
        }
    }

    private void leave(Subscription old, Subscription latest, boolean hasEnded) {
        if (ready) {
            inputs.onSent(old);
        }
        ready = false;
        Outcome outcome = connection.lobby().isUnplayed(old.timeline().epoch()) ? Outcome.REFUSED : Outcome.UNKNOWN;
        // After the end no input is left, and the last server may have counted some that no bundle has.
        if (old.timeline().epoch() == latest.timeline().epoch() && !hasEnded) {
            lostInputs |= !inputs.move(old, latest, outcome);
        } else {
            inputs.restart(outcome);
        }
    }

    private void announceHost(Subscription earlier, Subscription latest, long tick) {
        if (!earlier.serverKey().equals(latest.serverKey()) || latest.welcome().isOtherTermThan(earlier.welcome())) {
            listener.onHostChange(tick);
        }
    }

    /** The bundles of an earlier match are stepped to the last, since they hold its result. */
    private boolean hasEndingLeft(ConfirmedSimulation<S> old, Subscription latest) {
        return old.timeline().epoch() != latest.timeline().epoch() && old.canStep();
    }

    private boolean isCaughtUp(ConfirmedSimulation<S> current) {
        Timeline timeline = current.timeline();
        int tolerance = 1 + current.state().tickRate() / 10;
        return !current.isRepairing()
                && (handedOver || timeline.waitingTicks() <= 1)
                && timeline.ticksBehind() <= tolerance;
    }

    @SuppressWarnings("ReferenceEquality") // Each subscription is made once, and this runs on every poll.
    private boolean isFollowing(@Nullable Subscription subscription) {
        return confirmed != null && confirmed.subscription() == subscription;
    }

    private boolean isOn(Timeline timeline) {
        return confirmed != null && confirmed.timeline() == timeline;
    }
}
