package dev.tactus.internal.server.room;

import dev.tactus.internal.server.match.MatchCore;
import dev.tactus.internal.server.schedule.ServerClock;
import dev.tactus.internal.server.session.SessionTable;
import dev.tactus.match.Room;
import dev.tactus.match.TickProbe;
import java.lang.System.Logger.Level;
import java.util.concurrent.Executor;

/** Sends a room's newest bundles to its clients, and lets the host's {@link TickProbe} time that. */
final class BundleFanOut {
    private static final System.Logger LOG = System.getLogger(BundleFanOut.class.getName());

    private final Runnable afterFirstSend = this::reportFirst;
    private final Room room;
    private final SessionTable sessions;
    private final ServerClock clock;
    private final Executor slowWork;
    private TickProbe probe;
    private long seenSkippedNs;

    // For the current call of send: how many ticks it sends, and the time that a freeze skipped before them.
    private int ticks;
    private long lastTick;
    private long skippedNs;

    BundleFanOut(Room room, SessionTable sessions, TickProbe probe, ServerClock clock, Executor slowWork) {
        this.room = room;
        this.sessions = sessions;
        this.probe = probe;
        this.clock = clock;
        this.slowWork = slowWork;
    }

    /** Called with each commit, even of nothing, with its last tick and the number of its ticks. */
    void send(long tick, int committedTicks, long nowNs) {
        // The server's clock skips a freeze, but the probe must see how late the next tick really was.
        skippedNs = clock.skippedNs() - seenSkippedNs;
        seenSkippedNs = clock.skippedNs();
        ticks = committedTicks;
        lastTick = tick;
        if (ticks > 0) {
            sessions.sendBundles(afterFirstSend, nowNs);
            report(false);
        }
    }

    private void reportFirst() {
        report(true);
    }

    private void report(boolean first) {
        MatchCore match = sessions.match();
        try {
            for (long tick = lastTick - ticks + 1; tick <= lastTick; tick++) {
                long scheduledNs = clock.toPlatform(match.schedule().closeNs(tick)) - skippedNs;
                if (first) {
                    probe.onFirstSend(room, tick, scheduledNs);
                } else {
                    probe.onLastSend(room, tick, scheduledNs);
                }
            }
        } catch (Throwable e) {
            probe = new TickProbe() {};
            slowWork.execute(
                    () -> LOG.log(Level.WARNING, "The TickProbe threw, and is not called for its room again", e));
        }
    }
}
