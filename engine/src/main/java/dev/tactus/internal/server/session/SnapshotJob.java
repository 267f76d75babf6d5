package dev.tactus.internal.server.session;

import dev.tactus.game.Reason;
import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.server.connection.Refusal;
import dev.tactus.internal.server.simulation.StateTask;
import dev.tactus.internal.snapshot.PackedState;
import dev.tactus.internal.state.StateBytes;
import dev.tactus.internal.thread.ThreadSafe;
import java.lang.System.Logger.Level;
import java.util.concurrent.Executor;

/**
 * Makes one snapshot. The simulation's thread copies the state, a worker packs it, and the result goes to the mailbox.
 */
@ThreadSafe
public final class SnapshotJob implements StateTask {
    /** Takes the result, on the network thread. */
    public interface Listener {
        void onSnapshot(Snapshot snapshot, long nowNs);

        void onNoSnapshot(Refusal refusal);
    }

    private static final System.Logger LOG = System.getLogger(SnapshotJob.class.getName());

    private final Executor slowWork;
    private final Mailbox mailbox;
    private final int expectedBytes;
    private final int maxBytes;
    private final Listener listener;

    SnapshotJob(Executor slowWork, Mailbox mailbox, int expectedBytes, int maxBytes, Listener listener) {
        this.slowWork = slowWork;
        this.mailbox = mailbox;
        this.expectedBytes = expectedBytes;
        this.maxBytes = maxBytes;
        this.listener = listener;
    }

    @Override
    public void run(Replica<?> replica, long position) {
        try {
            StateBytes state = new StateBytes(expectedBytes, maxBytes);
            replica.saveSnapshot(state);
            long tick = replica.state().tick();
            slowWork.execute(() -> pack(state, tick, position));
        } catch (StateBytes.TooLargeException e) {
            refuseAsTooLarge("snapshot.max-size, " + maxBytes + " bytes");
        } catch (OutOfMemoryError e) {
            refuseAsTooLarge("memory allows");
        }
    }

    @Override
    public void onUnavailable() {
        // Those who wait are sent away with the failed match, or moved on to the next.
    }

    private void pack(StateBytes state, long tick, long position) {
        try {
            Snapshot snapshot = new Snapshot(tick, position, PackedState.of(state.array(), state.size()));
            mailbox.post(nowNs -> listener.onSnapshot(snapshot, nowNs));
        } catch (OutOfMemoryError e) {
            refuseAsTooLarge("memory allows");
        } catch (Throwable e) {
            refuse(new Refusal(
                    Reason.FAILED,
                    "The server could not pack the world: " + e.getClass().getName() + "."));
            LOG.log(Level.ERROR, "A snapshot could not be packed, so nobody can join", e);
        }
    }

    private void refuseAsTooLarge(String limit) {
        refuse(new Refusal(Reason.TOO_LARGE, "The world is larger than the server's " + limit + "."));
        LOG.log(Level.WARNING, "A client was refused, since the world is larger than " + limit);
    }

    private void refuse(Refusal refusal) {
        mailbox.post(nowNs -> listener.onNoSnapshot(refusal));
    }
}
