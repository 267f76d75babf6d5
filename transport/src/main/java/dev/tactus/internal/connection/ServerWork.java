package dev.tactus.internal.connection;

import dev.tactus.internal.loop.Deadlines;
import dev.tactus.internal.loop.TransportWork;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.ServerPaths;
import dev.tactus.internal.thread.OwnedBy;
import org.jspecify.annotations.Nullable;

/** A server's timers beside its agent: those of the channels that it accepts, of those that it dials, and of its paths. */
@OwnedBy(OwnedBy.Role.NETWORK)
record ServerWork(
        ServerGate gate, ClientSocket dialling, @Nullable ServerPaths paths) implements TransportWork {
    @Override
    public void work(long nowNs) {
        gate.work(nowNs);
        dialling.work(nowNs);
        if (paths != null) {
            paths.work(nowNs);
        }
    }

    @Override
    public void workBetweenTicks(long tickNs) {
        gate.workBetweenTicks(tickNs);
    }

    @Override
    public long deadlineNs() {
        long channelsNs = Deadlines.earlier(gate.deadlineNs(), dialling.deadlineNs());
        return Deadlines.earlier(channelsNs, paths == null ? Agent.NEVER : paths.deadlineNs());
    }

    @Override
    public void release() {
        gate.release();
        dialling.release();
        if (paths != null) {
            paths.close();
        }
    }
}
