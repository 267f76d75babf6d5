package dev.tactus.internal.client;

import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.replica.EngineState;
import dev.tactus.internal.stream.Outbound;
import dev.tactus.internal.wire.DesyncLimit;
import dev.tactus.match.ClientListener;
import dev.tactus.match.Counter;
import dev.tactus.match.Outcome;
import dev.tactus.match.Status;
import org.jspecify.annotations.Nullable;

/**
 * Takes the game's side through the subscriptions that the network side brings: load, catch up, open the inputs, play.
 *
 * @param <S> the game's state
 */
final class Participation<S extends Simulation> {
    private final Context context;
    private final Bulletin bulletin;
    private final ClientAgent agent;
    private final Game<S> game;
    private final ClientListener<S> listener;
    private final Inputs inputs;
    private final Scribe scribe;
    private final Prediction<S> prediction;
    private final DesyncLimit desyncs = new DesyncLimit();
    private final Metronome metronome;
    private @Nullable Follower<S> follower;
    private boolean ready;
    private boolean hopeless;
    private long catchUpFromTick;

    Participation(
            Context context,
            ClientAgent agent,
            Game<S> game,
            ClientListener<S> listener,
            Inputs inputs,
            Scribe scribe,
            Prediction<S> prediction) {
        this.prediction = prediction;
        this.scribe = scribe;
        this.context = context;
        this.agent = agent;
        this.game = game;
        this.listener = listener;
        this.inputs = inputs;
        bulletin = context.bulletin();
        metronome = new Metronome(context.get(Settings.PLAYOUT));
    }

    @Nullable
    Follower<S> follower() {
        return follower;
    }

    double tickFraction(long nowNs) {
        return prediction.isRunning() ? prediction.fraction(nowNs) : metronome.fraction(nowNs);
    }

    /** How long until there is a tick to step or a snapshot to load, as far as this side can tell. */
    long idleNs(long nowNs) {
        Subscription latest = bulletin.subscription;
        if (latest != null
                && !isFollowing(latest)
                && (latest.timeline().snapshot.state != null || isOn(latest.timeline()))) {
            return 0;
        }
        if (follower == null || !(follower.canStep() || follower.canRepair())) {
            return prediction.idleNs(nowNs);
        }
        return waitNs(follower, nowNs);
    }

    /** Moves on to the latest subscription, if it can be followed by now. */
    void follow(long nowNs) {
        Subscription latest = bulletin.subscription;
        Follower<S> old = follower;
        if (latest != null && !isFollowing(latest)) {
            byte[] state = latest.timeline().snapshot.state;
            if (old != null && isOn(latest.timeline())) {
                leave(old.subscription(), latest);
                old.resume(latest);
                catchUpFromTick = old.state().tick();
                if (old.isRepairing()) {
                    askForRepair(old);
                }
            } else if (state != null && (old == null || !hasEndingLeft(old, latest))) {
                load(latest, state);
            }
        }
        if (follower != null) {
            follower.repairIfDue();
            metronome.observe(follower.timeline(), follower.state().tickRate(), nowNs);
        }
    }

    /** Steps one tick if one is due. */
    boolean step(long nowNs) {
        Follower<S> current = follower;
        if (current == null || !current.canStep() || waitNs(current, nowNs) > 0) {
            return false;
        }
        metronome.onStepped(nowNs);
        boolean agreed = !current.isRepairing();
        current.step();
        if (agreed && current.isRepairing()) {
            context.count(Counter.DESYNCS);
            askForRepair(current);
            hopeless = !desyncs.allowsRepair(nowNs);
            listener.onDesync(current.differingTick());
        }
        if (!hopeless) {
            current.repairIfDue();
        }
        return true;
    }

    /** Whether the server has been told that the game has caught up. */
    boolean isReady() {
        return ready;
    }

    /** Whether the state has drifted too often to be repaired again. */
    boolean isHopeless() {
        return hopeless;
    }

    /** Tells the server once the game has caught up, and keeps the held input current. Returns whether to send. */
    boolean speak(long serverNs) {
        Follower<S> current = follower;
        if (current == null) {
            return false;
        }
        boolean news = !ready && isCaughtUp(current);
        if (news) {
            ready = true;
            Subscription subscription = current.subscription();
            Outbound stream = context.options().isSpectator()
                    ? null
                    : inputs.open(subscription.stream(), subscription.welcome().lastInput());
            long firstInput = inputs.firstNumber();
            context.mailbox().post(nowNs -> agent.ready(subscription, stream, firstInput));
        }
        inputs.flow(ready
                && bulletin.welcomed
                && isFollowing(bulletin.subscription)
                && !current.state().isClosed());
        return inputs.catchUp(current.state().roster().held(current.player()), serverNs) || news;
    }

    Status status() {
        Follower<S> current = follower;
        if (bulletin.reconnecting) {
            return Statuses.RECONNECTING;
        }
        Subscription latest = bulletin.subscription;
        if (current == null || latest == null || !isOn(latest.timeline())) {
            return bulletin.welcomed ? Statuses.DOWNLOADING : Statuses.CONNECTING;
        }
        EngineState state = current.state();
        if (current.isRepairing()) {
            return Statuses.REPAIRING;
        }
        if (state.isClosed()) {
            return Statuses.ENDED;
        }
        if (!ready || !isFollowing(latest)) {
            return Statuses.CATCHING_UP;
        }
        if (latest.welcome().waiting() && state.tick() == catchUpFromTick) {
            return Statuses.WAITING;
        }
        if (state.isPaused()) {
            return Statuses.PAUSED;
        }
        return context.options().isSpectator() || state.roster().isPresent(current.player())
                ? Statuses.LIVE
                : Statuses.CATCHING_UP;
    }

    /** How far downloading or catching up has come. */
    double progress() {
        Subscription latest = bulletin.subscription;
        if (latest == null || follower == null || !isOn(latest.timeline())) {
            return latest == null ? 0 : latest.timeline().snapshot.progress;
        }
        long done = follower.state().tick() - catchUpFromTick;
        return ready
                ? 1
                : (double) done / Math.max(1, done + follower.timeline().ticksBehind());
    }

    /** A prediction has a pace of its own, and the sooner a tick is confirmed the less there is to roll back. */
    private long waitNs(Follower<S> current, long nowNs) {
        return ready && !current.isRepairing() && !prediction.isRunning() ? metronome.waitNs(nowNs) : 0;
    }

    private void askForRepair(Follower<S> current) {
        Subscription subscription = current.subscription();
        long tick = current.differingTick();
        context.mailbox().post(nowNs -> agent.reportDesync(subscription, tick));
    }

    private void load(Subscription latest, byte[] state) {
        if (follower != null) {
            leave(follower.subscription(), latest);
        }
        Follower<S> loaded = new Follower<>(context, game, listener, inputs, scribe, prediction, latest, state);
        boolean knewEnd =
                follower != null && follower.state().isClosed() && follower.timeline().epoch == latest.timeline().epoch;
        follower = loaded;
        catchUpFromTick = loaded.state().tick();
        inputs.onSnapshot(loaded.state().roster(), loaded.player());
        listener.onLoad(loaded.simulation());
        if (loaded.state().isClosed() && !knewEnd) {
            loaded.end();
        }
    }

    private void leave(Subscription old, Subscription latest) {
        ready = false;
        if (!latest.welcome().continues(old.welcome())) {
            inputs.restart(Outcome.UNKNOWN);
        }
    }

    /** The bundles of an earlier match are stepped to the last, since they hold its result. */
    private boolean hasEndingLeft(Follower<S> old, Subscription latest) {
        return old.timeline().epoch != latest.timeline().epoch && old.canStep();
    }

    private boolean isCaughtUp(Follower<S> current) {
        Timeline timeline = current.timeline();
        int tolerance = 1 + current.state().tickRate() / 10;
        return !current.isRepairing() && timeline.waitingTicks() <= 1 && timeline.ticksBehind() <= tolerance;
    }

    @SuppressWarnings("ReferenceEquality") // Each subscription is made once, and this runs on every poll.
    private boolean isFollowing(@Nullable Subscription subscription) {
        return follower != null && follower.subscription() == subscription;
    }

    private boolean isOn(Timeline timeline) {
        return follower != null && follower.timeline() == timeline;
    }
}
