package dev.tactus.internal.client;

import dev.tactus.game.Reason;
import dev.tactus.game.Simulation;
import dev.tactus.internal.platform.ClientPlatform;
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
    private final Context context;
    private final ClientAgent agent;
    private final ClientListener<S> listener;
    private final Inputs inputs;
    private final Scribe scribe;
    private final Prediction<S> prediction;
    private final Participation<S> participation;
    private final ClientPlatform platform;
    private final Bulletin bulletin;
    private final Inputs.Reporter reporter;
    private Status status = Statuses.CONNECTING;

    @SuppressWarnings("UnnecessaryLambda") // A method reference would be allocated in each poll.
    private final BooleanSupplier isOpen = () -> !status.isClosed();

    private double tickFraction;

    Poller(
            Context context,
            ClientAgent agent,
            ClientListener<S> listener,
            Inputs inputs,
            Scribe scribe,
            Prediction<S> prediction,
            Participation<S> participation) {
        this.context = context;
        this.agent = agent;
        this.listener = listener;
        this.inputs = inputs;
        this.scribe = scribe;
        this.prediction = prediction;
        this.participation = participation;
        platform = context.platform();
        bulletin = context.bulletin();
        stalls = new StallDetector(bulletin);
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
        // Read first: whatever came before the end is then sure to be stepped before the end is reported.
        Status end = bulletin.end;
        long nowNs = context.nowNs();
        long deadlineNs = budget.deadlineNs(nowNs);
        bulletin.polledNs = nowNs;
        participation.follow(nowNs);
        int ticks = 0;
        while (!status.isClosed() && (ticks == 0 || nowNs < deadlineNs) && participation.step(nowNs)) {
            ticks++;
            checkHashes();
            show(participation.status());
            nowNs = context.nowNs();
        }
        Follower<S> follower = participation.follower();
        if (status.isClosed()) {
            return ticks;
        } else if (end != null && (follower == null || !follower.canStep() || !Reasons.isClosing(end.reason()))) {
            finish(end);
        } else if (follower != null
                && !follower.isRepairing()
                && budget.isExhausted(follower.timeline(), follower.state().tickRate(), nowNs)) {
            leave(Reason.TOO_SLOW, "This machine simulates the match more slowly than it is played.");
        } else {
            if (participation.speak(nowNs + bulletin.clockOffsetNs)) {
                platform.wakeAgent();
            }
            inputs.report(reporter);
            scribe.deliver(listener);
            show(participation.status());
            if (follower != null && !status.isClosed()) {
                ticks += predict(follower, ticks > 0 && nowNs >= deadlineNs, nowNs);
                bulletin.signals.deliver(listener, follower.state(), isOpen);
            }
        }
        checkProgress(nowNs);
        budget.onReturn(nowNs);
        tickFraction = participation.tickFraction(nowNs);
        return ticks;
    }

    void leave(Reason reason, String message) {
        if (!status.isClosed()) {
            sayGoodbye(reason, message);
            finish(Statuses.closed(reason, message));
        }
    }

    /** Has the network side leave, unless it has already. The listener is not told. */
    void sayGoodbye(Reason reason, String message) {
        context.mailbox().post(nowNs -> agent.leave(reason, message, nowNs));
    }

    /** Confirming comes first: a machine that is too slow to predict as well then stutters, but stays in the match. */
    private int predict(Follower<S> follower, boolean outOfTime, long nowNs) {
        prediction.observe(status.phase(), nowNs);
        if (outOfTime && follower.canStep()) {
            return 0;
        }
        prediction.correct(follower.isRepairing());
        int ticks = 0;
        while (prediction.advance(nowNs)) {
            ticks++;
        }
        return ticks;
    }

    private void checkProgress(long nowNs) {
        Throwable failure = scribe.failure();
        String stall = stalls.check(status.phase(), participation.isReady(), nowNs);
        if (failure != null) {
            leave(Reason.FAILED, "Writing a report or a replay failed: " + failure);
        } else if (stall != null) {
            leave(Reason.TIMEOUT, stall);
        }
    }

    private void checkHashes() {
        Follower<S> follower = participation.follower();
        if (follower != null && participation.isHopeless()) {
            leave(Reason.DESYNC, DesyncLimit.message(follower.differingTick()));
        }
    }

    private void finish(Status end) {
        status = end;
        prediction.close();
        scribe.endReplay();
        inputs.abandon(Outcome.UNKNOWN);
        inputs.report(reporter);
        listener.onStatus(end);
    }

    private void show(Status latest) {
        if (!status.isClosed() && status.phase() != latest.phase()) {
            status = latest;
            scribe.flush();
            listener.onStatus(latest);
        }
    }
}
