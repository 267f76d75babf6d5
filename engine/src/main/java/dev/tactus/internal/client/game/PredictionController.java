package dev.tactus.internal.client.game;

import static dev.tactus.internal.wire.TickMath.SECOND_NS;

import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.client.shared.ClientClock;
import dev.tactus.internal.client.shared.LinkStatistics;
import dev.tactus.internal.client.shared.Welcome;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.prediction.EffectDeduplicator;
import dev.tactus.internal.prediction.PredictionLead;
import dev.tactus.internal.prediction.Predictor;
import dev.tactus.internal.replica.EngineState;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.sequencer.Sequencer;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Status;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Decides which state the game is shown, the confirmed or a predicted one, and tells it of each change.
 *
 * @param <S> the game's state
 */
final class PredictionController<S extends Simulation> implements PlayerInputs.Aim {

    private final PredictionLead lead = new PredictionLead();
    private final ClientClock clock;
    private final LinkStatistics statistics;
    private final Counters counters;
    private final boolean spectator;
    private final Game<S> game;
    private final ClientListener<S> listener;
    private final InputQueue queue;
    private final EffectDeduplicator effects;
    private final long windowNs;
    private @Nullable Replica<S> confirmed;
    private @Nullable Welcome welcome;
    private @Nullable BundleGuesser guesses;
    private @Nullable Predictor<S> predictor;

    /** The predictor, while its state is the one shown. */
    private @Nullable Predictor<S> shown;

    private long tick;
    private int tickRate;
    private boolean closed;
    private boolean contradicted;
    private boolean enabled;
    private boolean live;

    PredictionController(
            Game<S> game,
            ClientOptions options,
            ClientListener<S> listener,
            InputQueue queue,
            ClientClock clock,
            LinkStatistics statistics,
            Counters counters) {
        this.clock = clock;
        this.statistics = statistics;
        this.counters = counters;
        spectator = options.isSpectator();
        this.game = game;
        this.listener = listener;
        this.queue = queue;
        effects = new EffectDeduplicator(this::onEffect);
        windowNs = options.settings().get(Settings.PREDICTION_WINDOW).toNanos();
        setEnabled(options.settings().get(Settings.PREDICTION_ENABLED));
    }

    void setEnabled(boolean value) {
        enabled = value && !spectator;
    }

    boolean isEnabled() {
        return enabled;
    }

    S state() {
        return shown == null ? confirmed().simulation() : shown.simulation();
    }

    long tick() {
        return tick;
    }

    /** Whether the shown ticks follow the server's schedule, and not the arrival of bundles. */
    boolean isRunning() {
        return enabled && live && lead.isRunningAt(tickRate);
    }

    double fraction(long nowNs) {
        return lead.fraction(tick, nowNs);
    }

    /** How long until the next tick is to be predicted. */
    long idleNs(long nowNs) {
        return canAdvance() ? Math.max(0, lead.dueNs(tick + 1) - nowNs) : Long.MAX_VALUE;
    }

    @Override
    public long tickFor(long serverNs) {
        if (!isRunning() || welcome == null) {
            return Sequencer.NEXT_TICK;
        }
        long delayed = lead.firstTickFrom(serverNs + welcome.terms().inputDelayNs());
        return Math.max(tick + 1, Math.max(delayed, lead.reachableTick(clock.nowNs())));
    }

    /** A snapshot has replaced the confirmed state. */
    void onLoad(Replica<S> replica, Welcome latest) {
        confirmed = replica;
        live = false;
        showConfirmed();
        onWelcome(latest);
    }

    /** The client has a new link, and perhaps another seat or match. */
    void onWelcome(Welcome latest) {
        Welcome earlier = welcome;
        welcome = latest;
        if (earlier != null && earlier.terms().epoch() != latest.terms().epoch()) {
            effects.forgetBefore(Long.MAX_VALUE);
        } else if (earlier != null && latest.continues(earlier)) {
            return;
        }
        predictor = null;
        guesses = null;
        if (shown != null) {
            fallBack();
        }
    }

    /** The confirmed state has stepped a bundle, which the game saw unless the match was over. */
    void onConfirmed(boolean stepped) {
        Replica<S> replica = confirmed();
        EngineState state = replica.state();
        if (queue.size() > 0 && queue.get(0).expectedTick == state.tick()) {
            lead.onMiss();
        }
        if (state.tick() > tick) {
            showConfirmed();
            if (stepped) {
                listener.onAdvance(replica.simulation(), tick);
            }
        } else if (shown != null) {
            contradicted = contradicted || shown.isContradictedBy(replica);
            // At another rate, the ticks ahead would stand for another time.
            boolean scheduleChanged = state.isPaused() || state.isFinished() || state.tickRate() != tickRate;
            if (scheduleChanged || (contradicted && state.tick() == tick)) {
                fallBack();
            }
        }
    }

    /** Announces the effects of the tick that was just confirmed. */
    void announce() {
        effects.onConfirmed(confirmed());
    }

    /** Follows the link and the client's phase, also while prediction is off, as it can be switched on at any time. */
    void observe(Status.Phase phase, long nowNs) {
        live = phase == Status.Phase.LIVE;

        lead.update(clock.schedule(), clock.offsetNs(), statistics.roundTripNs(), statistics.jitterNs(), nowNs);
    }

    /** Corrects the prediction, if the bundles since the last call have contradicted it. */
    void correct(boolean repairing) {
        if (shown != null && !enabled) {
            fallBack();
        } else if (shown != null && contradicted && !repairing) {
            contradicted = false;
            counters.increment(Counter.ROLLBACKS);
            shown.rebuild(confirmed(), tick);
            listener.onCorrection(shown.simulation(), tick);
            report();
        }
        // Effects are remembered while their input is unconfirmed, since an outage can delay it for any time.
        effects.forgetBefore(
                Math.min(queue.firstPredictedTick(), confirmed().state().tick()) - windowTicks());
    }

    /** Predicts the next tick if it is due, and returns whether it was. */
    boolean advance(long nowNs) {
        if (idleNs(nowNs) > 0) {
            return false;
        }
        Predictor<S> ahead = shown == null ? start() : shown;
        ahead.advance();
        shown = ahead;
        listener.onAdvance(ahead.simulation(), ++tick);
        report();
        return true;
    }

    /** The client has closed. From now on the game is shown the confirmed state. */
    void close() {
        closed = true;
        live = false;
        if (confirmed != null) {
            showConfirmed();
        }
    }

    private boolean canAdvance() {
        return isRunning()
                && !confirmed().state().isFinished()
                && tick - confirmed().state().tick() < windowTicks();
    }

    private long windowTicks() {
        return Math.max(1, windowNs * tickRate / SECOND_NS);
    }

    private Predictor<S> start() {
        if (predictor == null) {
            Welcome seat = Objects.requireNonNull(welcome);
            guesses = new BundleGuesser(game, queue, lead, seat);
            predictor = new Predictor<>(game, seat.terms(), guesses, effects);
        }
        predictor.rebuild(confirmed(), tick);
        return predictor;
    }

    private void report() {
        for (boolean more = true; more && !closed && guesses != null; ) {
            more = guesses.reportOne(listener);
        }
        effects.announce();
    }

    private void onEffect(Object effect, long effectTick) {
        if (!closed) {
            listener.onEffect(effect, effectTick);
        }
    }

    private void fallBack() {
        if (contradicted) {
            counters.increment(Counter.ROLLBACKS);
        }
        showConfirmed();
        listener.onCorrection(confirmed().simulation(), tick);
    }

    private void showConfirmed() {
        shown = null;
        contradicted = false;
        tick = confirmed().state().tick();
        tickRate = confirmed().state().tickRate();
    }

    private Replica<S> confirmed() {
        return Objects.requireNonNull(confirmed);
    }
}
