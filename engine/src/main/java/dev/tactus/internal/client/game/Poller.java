package dev.tactus.internal.client.game;

import dev.tactus.game.Reason;
import dev.tactus.game.Simulation;
import dev.tactus.internal.client.shared.ClientClock;
import dev.tactus.internal.client.shared.ClientInbox;
import dev.tactus.internal.client.shared.ClientStatus;
import dev.tactus.internal.client.shared.ConnectionState;
import dev.tactus.internal.platform.Platform;
import dev.tactus.internal.wire.DesyncLimit;
import dev.tactus.internal.wire.Reasons;
import dev.tactus.match.ClientListener;
import dev.tactus.match.Outcome;
import dev.tactus.match.Status;
import java.util.function.BooleanSupplier;

/**
 * What a poll does on the game's thread: steps what has arrived, predicts, and tells the listener. It keeps the status
 * that the game has been shown.
 *
 * @param <S> the game's state
 */
final class Poller<S extends Simulation> {
    private final CatchUpBudget budget = new CatchUpBudget();
    private final StallDetector stalls;
    private final ClientClock clock;
    private final ConnectionState connection;
    private final ClientInbox inbox;
    private final SignalReporter signals;
    private final LobbyFollower lobby;
    private final ClientListener<S> listener;
    private final PlayerInputs inputs;
    private final ClientFiles files;
    private final PredictionController<S> prediction;
    private final MatchFollower<S> follower;
    private final OwnServer<S> ownServer;
    private final Platform platform;

    private final PlayerInputs.Reporter reporter;
    private Status status = ClientStatus.CONNECTING;

    @SuppressWarnings("UnnecessaryLambda") // A method reference would be allocated in each poll.
    private final BooleanSupplier isOpen = () -> !status.isClosed();

    private double tickFraction;

    Poller(
            Platform platform,
            ClientClock clock,
            ConnectionState connection,
            ClientInbox inbox,
            ClientListener<S> listener,
            PlayerInputs inputs,
            ClientFiles files,
            PredictionController<S> prediction,
            MatchFollower<S> follower,
            SignalReporter signals,
            LobbyFollower lobby,
            OwnServer<S> ownServer) {
        this.ownServer = ownServer;
        this.platform = platform;
        this.clock = clock;
        this.connection = connection;
        this.inbox = inbox;
        this.listener = listener;
        this.inputs = inputs;
        this.files = files;
        this.prediction = prediction;
        this.follower = follower;
        this.signals = signals;
        this.lobby = lobby;
        stalls = new StallDetector(connection);
        reporter = listener::onInput;
    }

    Status status() {
        return status;
    }

    double tickFraction() {
        return tickFraction;
    }

    /** Returns how many ticks it stepped, confirmed and predicted. */
    int advance() {
        // Read before stepping, so that every bundle which arrived before the end is stepped before the end is
        // reported.
        Status end = connection.endStatus();
        long nowNs = clock.nowNs();
        long deadlineNs = budget.deadlineNs(nowNs);
        inbox.onPoll(nowNs);
        lobby.follow();
        follower.follow(nowNs);
        if (follower.hasLostInputs()) {
            leave(
                    Reason.TIMEOUT,
                    "The new host has the match from too long ago, and lacks inputs that this client no longer has.");
        } else if (follower.isHandedOver() && !status.isClosed()) {
            updateServer(nowNs);
        }
        int ticks = 0;
        while (!status.isClosed() && (ticks == 0 || nowNs < deadlineNs) && follower.step(nowNs)) {
            ticks++;
            checkHashes();
            show(follower.status());
            nowNs = clock.nowNs();
        }
        ConfirmedSimulation<S> confirmed = follower.confirmed();
        if (status.isClosed()) {
            return ticks;
        } else if (end != null && (confirmed == null || !confirmed.canStep() || !Reasons.isClosing(end.reason()))) {
            finish(end);
        } else if (confirmed != null
                && !confirmed.isRepairing()
                && budget.isExhausted(confirmed.timeline(), confirmed.state().tickRate(), nowNs)) {
            leave(Reason.TOO_SLOW, "This machine simulates the match more slowly than it is played.");
        } else {
            ownServer.follow(confirmed);
            updateServer(nowNs);
            inputs.report(reporter);
            files.deliver(listener);
            show(follower.status());
            lobby.update(listener, status.phase(), isOpen, nowNs);
            if (confirmed != null && !status.isClosed()) {
                ticks += predict(confirmed, ticks > 0 && nowNs >= deadlineNs, nowNs);
                signals.deliver(listener, confirmed.state(), isOpen);
            }
        }
        checkProgress(nowNs);
        budget.onReturn(nowNs);
        tickFraction = follower.tickFraction(nowNs);
        return ticks;
    }

    void leave(Reason reason, String message) {
        if (!status.isClosed()) {
            sayGoodbye(reason, message);
            finish(ClientStatus.closed(reason, message));
        }
    }

    /** Has the network side leave, unless it has already. The listener is not told. */
    void sayGoodbye(Reason reason, String message) {
        inbox.postLeave(reason, message);
    }

    private void updateServer(long nowNs) {
        if (follower.updateServer(nowNs + clock.offsetNs())) {
            platform.wakeAgent();
        }
    }

    /** Confirming comes first: a machine that is too slow to predict as well then stutters, but stays in the match. */
    private int predict(ConfirmedSimulation<S> confirmed, boolean outOfTime, long nowNs) {
        prediction.observe(status.phase(), nowNs);
        if (outOfTime && confirmed.canStep()) {
            return 0;
        }
        prediction.correct(confirmed.isRepairing());
        int ticks = 0;
        while (prediction.advance(nowNs)) {
            ticks++;
        }
        return ticks;
    }

    private void checkProgress(long nowNs) {
        Throwable failure = files.failure();
        String stall = stalls.check(status.phase(), follower.isReady(), nowNs);
        if (failure != null) {
            leave(Reason.FAILED, "Writing a report or a replay failed: " + failure);
        } else if (stall != null) {
            leave(Reason.TIMEOUT, stall);
        }
    }

    private void checkHashes() {
        ConfirmedSimulation<S> confirmed = follower.confirmed();
        if (confirmed != null && follower.isBeyondRepair()) {
            leave(Reason.DESYNC, DesyncLimit.message(confirmed.differingTick()));
        }
    }

    private void finish(Status end) {
        status = end;
        prediction.close();
        files.endReplay();
        lobby.close();
        inputs.abandon(isUnplayed() ? Outcome.REFUSED : Outcome.UNKNOWN);
        inputs.report(reporter);
        listener.onStatus(end);
    }

    /** Whether the server has said that the match which the queued inputs were meant for never began. */
    private boolean isUnplayed() {

        ConfirmedSimulation<S> confirmed = follower.confirmed();
        return confirmed == null
                ? connection.lobby().hasUnplayed()
                : connection.lobby().isUnplayed(confirmed.timeline().epoch());
    }

    private void show(Status latest) {
        if (!status.isClosed() && status.phase() != latest.phase()) {
            status = latest;
            files.flush();
            listener.onStatus(latest);
        }
    }
}
