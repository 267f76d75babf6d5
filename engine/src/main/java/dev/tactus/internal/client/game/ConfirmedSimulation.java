package dev.tactus.internal.client.game;

import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.client.shared.HeldMatch;
import dev.tactus.internal.client.shared.IncomingSnapshot;
import dev.tactus.internal.client.shared.Subscription;
import dev.tactus.internal.client.shared.Timeline;
import dev.tactus.internal.client.shared.Welcome;
import dev.tactus.internal.platform.Counters;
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
final class ConfirmedSimulation<S extends Simulation> implements BundleListener {
    private final RecordReader reader = new RecordReader(Protocol.BUNDLE_BYTES);
    private final Counters counters;
    private final ClientListener<S> listener;
    private final PlayerInputs inputs;
    private final PlayerInputs.Reporter reporter;
    private final Timeline timeline;
    private final Game<S> game;
    private final ClientFiles files;
    private final ReplayCapture capture;
    private final PredictionController<S> prediction;
    private final RecentBundles recent;
    private Replica<S> replica;
    private HashCheck hashes;
    private Subscription subscription;
    private long steppedPosition;

    /** Whether the match had its result before the bundle that is being stepped. */
    private boolean finished;

    /** Loads the timeline's snapshot. */
    ConfirmedSimulation(
            Game<S> game,
            ClientListener<S> listener,
            PlayerInputs inputs,
            ClientFiles files,
            PredictionController<S> prediction,
            Counters counters,
            Subscription subscription) {
        this.game = game;
        this.files = files;
        this.prediction = prediction;
        this.counters = counters;
        this.listener = listener;
        this.inputs = inputs;
        this.subscription = subscription;
        reporter = listener::onInput;
        timeline = subscription.timeline();
        replica = load(game, subscription, timeline.snapshot());
        hashes = new HashCheck(timeline, timeline.snapshot().tick());
        recent = new RecentBundles(timeline.bundles());
        capture = files.open(subscription.welcome().terms());
        capture.begin(replica);
        prediction.onLoad(replica, subscription.welcome());
        counters.increment(Counter.SNAPSHOTS);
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

    /** The position of the next bundle to step, also while the listener hears of the last. */
    long nextPosition() {
        return Math.max(steppedPosition, timeline.bundles().start());
    }

    S simulation() {
        return replica.simulation();
    }

    /** The match as this client has it, for a server to go on with. */
    HeldMatch<S> held() {
        return new HeldMatch<>(welcome(), replica, timeline.bundles().start(), recent.copy());
    }

    EngineState state() {
        return replica.state();
    }

    Welcome welcome() {
        return subscription.welcome();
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
        IncomingSnapshot repair = timeline.repair();
        return repair != null && repair.isReady() && repair.tick() > state().tick() && timeline.waitingTicks() > 0;
    }

    boolean canRepair() {
        IncomingSnapshot repair = timeline.repair();
        return isRepairing() && repair != null && repair.isReady() && repair.tick() == state().tick();
    }

    /** Replaces the replica with the server's snapshot, once that has arrived and the replica has reached its tick. */
    void repairIfDue() {
        IncomingSnapshot repair = timeline.repair();
        if (repair == null || !repair.isReady() || repair.tick() > state().tick()) {
            return;
        }
        if (!isRepairing() || repair.tick() < state().tick()) {
            // Discards a repair that is not needed, or comes too late.
            repair.take();
            return;
        }
        Replica<S> right = load(game, subscription, repair);
        ClientFiles.Findings findings = new ClientFiles.Findings(
                hashes.agreeingTick(), differingTick(), repair.tick(), new Fields(), new Fields());
        replica.save(findings.here());
        right.save(findings.server());
        files.report(subscription.welcome().terms(), findings, capture);
        replica = right;
        hashes = new HashCheck(timeline, repair.tick());
        capture.begin(right);
        inputs.onSnapshot(right.state().roster(), welcome());
        // The held input is the engine's state too, and may have been what was wrong.
        inputs.doubtHeld();
        counters.increment(Counter.REPAIRS);
        prediction.onLoad(right, subscription.welcome());
        listener.onLoad(right.simulation());
        if (state().isClosed()) {
            end();
        }
    }

    /** Steps the next bundle, which is whole. */
    void step() {
        DirectBuffer bundle = reader.peek(timeline.bundles());
        if (bundle == null) {
            throw new IllegalStateException("No whole bundle is waiting");
        }
        steppedPosition = reader.after(timeline.bundles(), timeline.bundles().start());
        finished = replica.state().isFinished();
        capture.beforeStep(bundle);
        boolean stepped = replica.step(bundle, this);
        EngineState state = replica.state();
        long tick = state.tick();
        timeline.onStepped(tick);
        if (state.isClosed()) {
            hashes.onClosed();
        }
        capture.confirm(hashes.agreeingTick());
        capture.afterStep(replica);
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
        // Released only after the listener has run, since its Tick points into the bundle.
        reader.release(timeline.bundles());
        recent.onStepped();
        if (checked) {
            listener.onHash(tick, hash);
        }
        if (hasEnded()) {
            end();
        }
        inputs.report(reporter);
    }

    /** Whether the match is over. A state that has drifted may only seem to be. */
    boolean hasEnded() {
        return state().isClosed() && !isRepairing();
    }

    /** The match is over, so no input that is still queued will be applied. */
    void end() {
        files.endReplay();
        inputs.abandon(Outcome.REFUSED);
        inputs.report(reporter);
        listener.onEnd(replica.state().result());
    }

    @Override
    public void onInput(int player, long number, boolean applied) {
        // An input that follows the match's result stays queued. The end refuses it, or a repair shows that the match
        // went on.
        int local = welcome().localOf(player);
        if (local >= 0 && !finished) {
            inputs.onInput(local, number, applied);
        }
    }

    @Override
    public void onCleared(int player) {
        if (welcome().localOf(player) >= 0) {
            inputs.doubtHeld();
        }
    }

    @Override
    public void onServerHash(long tick, long hash) {
        if (hashes.onServer(tick, hash)) {
            counters.increment(Counter.HASH_CHECKS);
        }
    }

    private static <S extends Simulation> Replica<S> load(
            Game<S> game, Subscription subscription, IncomingSnapshot snapshot) {
        Replica<S> loaded = Replica.load(game, subscription.welcome().terms(), snapshot.take());
        MalformedException.require(loaded.state().tick() == snapshot.tick(), "a snapshot of another tick");
        return loaded;
    }
}
