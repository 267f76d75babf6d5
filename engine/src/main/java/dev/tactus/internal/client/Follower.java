package dev.tactus.internal.client;

import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.replay.ReplayCapture;
import dev.tactus.internal.replica.BundleListener;
import dev.tactus.internal.replica.EngineState;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.state.Fields;
import dev.tactus.internal.stream.RecordReader;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.ClientListener;
import dev.tactus.match.Counter;
import dev.tactus.match.Outcome;
import org.agrona.DirectBuffer;

/**
 * Steps the client's replica along one timeline, checks it against the server's, and tells the game.
 *
 * @param <S> the game's state
 */
final class Follower<S extends Simulation> implements BundleListener {
    private final RecordReader reader = new RecordReader(Protocol.BUNDLE_BYTES);
    private final Context context;
    private final ClientListener<S> listener;
    private final Inputs inputs;
    private final Inputs.Reporter reporter;
    private final Timeline timeline;
    private final Game<S> game;
    private final Scribe scribe;
    private final ReplayCapture journal;
    private final Prediction<S> prediction;
    private Replica<S> replica;
    private HashCheck hashes;
    private Subscription subscription;

    /** Whether the match had its result before the bundle that is being stepped. */
    private boolean finished;

    /** Loads the timeline's snapshot. */
    Follower(
            Context context,
            Game<S> game,
            ClientListener<S> listener,
            Inputs inputs,
            Scribe scribe,
            Prediction<S> prediction,
            Subscription subscription,
            byte[] state) {
        this.game = game;
        this.scribe = scribe;
        this.prediction = prediction;
        this.context = context;
        this.listener = listener;
        this.inputs = inputs;
        this.subscription = subscription;
        reporter = listener::onInput;
        timeline = subscription.timeline();
        replica = load(game, subscription, timeline.snapshot, state);
        hashes = new HashCheck(timeline.snapshot.tick);
        journal = scribe.open(subscription.welcome().terms());
        journal.begin(replica);
        prediction.onLoad(replica, subscription.welcome());
        context.count(Counter.SNAPSHOTS);
    }

    Subscription subscription() {
        return subscription;
    }

    /** Goes on with the same timeline on a new link. */
    void resume(Subscription value) {
        subscription = value;
        prediction.onWelcome(value.welcome());
    }

    Timeline timeline() {
        return timeline;
    }

    S simulation() {
        return replica.simulation();
    }

    EngineState state() {
        return replica.state();
    }

    int player() {
        return subscription.welcome().player();
    }

    /** The first checked tick at which this client differs from the server, or {@link HashCheck#NONE}. */
    long differingTick() {
        return hashes.differingTick();
    }

    boolean isRepairing() {
        return differingTick() != HashCheck.NONE;
    }

    /** A state that has drifted is stepped only up to the tick of its repair, where the two can be compared. */
    boolean canStep() {
        if (!isRepairing()) {
            return timeline.waitingTicks() > 0;
        }
        Incoming repair = timeline.repair;
        return repair != null && repair.state != null && repair.tick > state().tick() && timeline.waitingTicks() > 0;
    }

    boolean canRepair() {
        Incoming repair = timeline.repair;
        return isRepairing() && repair != null && repair.state != null && repair.tick == state().tick();
    }

    /** Takes the server's state, if it has come and is of the tick at which this one stands. */
    void repairIfDue() {
        Incoming repair = timeline.repair;
        byte[] bytes = repair == null ? null : repair.state;
        if (repair == null || bytes == null || repair.tick > state().tick()) {
            return;
        }
        if (!isRepairing() || repair.tick < state().tick()) {
            repair.state = null;
            return;
        }
        Replica<S> right = load(game, subscription, repair, bytes);
        Scribe.Findings findings =
                new Scribe.Findings(hashes.agreeingTick(), differingTick(), repair.tick, new Fields(), new Fields());
        replica.save(findings.here());
        right.save(findings.server());
        scribe.report(subscription.welcome().terms(), findings, journal);
        replica = right;
        hashes = new HashCheck(repair.tick);
        journal.begin(right);
        inputs.onSnapshot(right.state().roster(), player());
        // The held input is the engine's state too, and may have been what was wrong.
        inputs.onCleared();
        context.count(Counter.REPAIRS);
        prediction.onLoad(right, subscription.welcome());
        listener.onLoad(right.simulation());
        if (state().isClosed()) {
            end();
        }
    }

    /** Steps the next bundle, which is whole. */
    void step() {
        DirectBuffer bundle = reader.peek(timeline.bundles);
        if (bundle == null) {
            throw new IllegalStateException("No whole bundle is waiting");
        }
        finished = replica.state().isFinished();
        journal.beforeStep(bundle);
        boolean stepped = replica.step(bundle, this);
        EngineState state = replica.state();
        long tick = state.tick();
        timeline.steppedTick = tick;
        if (state.isClosed()) {
            hashes.onClosed();
        }
        journal.confirm(hashes.agreeingTick());
        journal.afterStep(replica);
        boolean checked = replica.isChecked() && !isRepairing();
        long hash = checked ? replica.hash() : 0;
        if (checked) {
            hashes.onOwn(tick, hash);
        }
        prediction.onConfirmed(stepped);
        if (stepped) {
            listener.onTick(replica.simulation(), replica.tick());
            prediction.announce();
        }
        // Only now, since the listener's view of the tick points into the bundle.
        reader.release(timeline.bundles);
        if (checked) {
            listener.onHash(tick, hash);
        }
        if (state.isClosed() && !isRepairing()) {
            end();
        }
        inputs.report(reporter);
    }

    /** The match is over, so no input that is still queued will be applied. */
    void end() {
        scribe.endReplay();
        inputs.abandon(Outcome.REFUSED);
        inputs.report(reporter);
        listener.onEnd(replica.state().result());
    }

    @Override
    public void onInput(int player, long number, boolean applied) {
        // A result counts only once the server has confirmed it, so the end or a repair settles what comes after it.
        if (player == player() && !finished) {
            inputs.onInput(number, applied);
        }
    }

    @Override
    public void onCleared(int player) {
        if (player == player()) {
            inputs.onCleared();
        }
    }

    @Override
    public void onServerHash(long tick, long hash) {
        if (hashes.onServer(tick, hash)) {
            context.count(Counter.HASH_CHECKS);
        }
    }

    private static <S extends Simulation> Replica<S> load(
            Game<S> game, Subscription subscription, Incoming snapshot, byte[] state) {
        snapshot.state = null;
        Replica<S> loaded = Replica.load(game, subscription.welcome().terms(), state);
        MalformedException.require(loaded.state().tick() == snapshot.tick, "a snapshot of another tick");
        return loaded;
    }
}
