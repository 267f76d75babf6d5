package dev.tactus.internal.client;

import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.replica.EngineState;
import dev.tactus.internal.replica.Receipts;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.stream.RecordReader;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.ClientListener;
import dev.tactus.match.Counter;
import dev.tactus.match.Outcome;
import java.util.List;
import org.agrona.DirectBuffer;

/**
 * Steps the client's replica along one timeline, checks it against the server's, and tells the game.
 *
 * @param <S> the game's state
 */
final class Follower<S extends Simulation> implements Receipts {
    private final RecordReader reader = new RecordReader(Protocol.BUNDLE_BYTES);
    private final Context context;
    private final ClientListener<S> listener;
    private final Inputs inputs;
    private final Inputs.Reporter reporter;
    private final Timeline timeline;
    private final Replica<S> replica;
    private final HashCheck hashes;
    private Subscription subscription;

    /** Loads the timeline's snapshot. */
    Follower(
            Context context,
            Game<S> game,
            ClientListener<S> listener,
            Inputs inputs,
            Subscription subscription,
            byte[] state) {
        this.context = context;
        this.listener = listener;
        this.inputs = inputs;
        this.subscription = subscription;
        reporter = listener::onInput;
        timeline = subscription.timeline();
        replica = Replica.load(game, subscription.welcome().terms(), state);
        MalformedException.require(replica.state().tick() == timeline.snapshotTick, "a snapshot of another tick");
        hashes = new HashCheck(timeline.snapshotTick);
        context.count(Counter.SNAPSHOTS);
    }

    Subscription subscription() {
        return subscription;
    }

    /** Goes on with the same timeline on a new link. */
    void resume(Subscription value) {
        subscription = value;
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

    /** Steps the next bundle, which is whole. Once a difference is known, the game hears of nothing more. */
    void step() {
        DirectBuffer bundle = reader.peek(timeline.bundles);
        if (bundle == null) {
            throw new IllegalStateException("No whole bundle is waiting");
        }
        boolean stepped = replica.step(bundle, this);
        EngineState state = replica.state();
        long tick = state.tick();
        timeline.steppedTick = tick;
        if (state.isClosed()) {
            hashes.onClosed();
        }
        if (differingTick() != HashCheck.NONE) {
            return;
        }
        boolean checked = replica.isChecked();
        long hash = checked ? replica.hash() : 0;
        if (checked) {
            hashes.onOwn(tick, hash);
        }
        if (stepped) {
            listener.onTick(replica.simulation(), replica.tick());
            List<Object> effects = replica.effects();
            for (int i = 0; i < effects.size(); i++) {
                listener.onEffect(effects.get(i), tick);
            }
        }
        // Only now, since the listener's view of the tick points into the bundle.
        reader.release(timeline.bundles);
        if (checked) {
            listener.onHash(tick, hash);
        }
        if (state.isClosed()) {
            end();
        }
        inputs.report(reporter);
    }

    /** The match is over, so no input that is still queued will be applied. */
    void end() {
        inputs.abandon(Outcome.REFUSED);
        inputs.report(reporter);
        listener.onEnd(replica.state().result());
    }

    @Override
    public void onInput(int player, long number, boolean applied) {
        if (player == player()) {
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
}
