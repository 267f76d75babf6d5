package dev.tactus.cli.command;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** When a run ends: after its {@code --seconds}, if it has any, or when it is stopped. */
public final class RunDeadline {
    private final long startNs = System.nanoTime();
    private final long lengthNs;
    private final Invocation invocation;

    /** Counts from now. */
    public RunDeadline(@Nullable Duration length, Invocation invocation) {
        this.lengthNs = length == null ? Long.MAX_VALUE : length.toNanos();
        this.invocation = invocation;
    }

    /** Whether the run should end. */
    public boolean isReached() {
        return invocation.isStopped() || elapsedNs() >= lengthNs;
    }

    /** How long to wait before calling {@link #isReached} again. */
    public long nextWaitNs() {
        return Math.max(0, Math.min(Subcommand.STEP_NS, lengthNs - elapsedNs()));
    }

    private long elapsedNs() {
        return System.nanoTime() - startNs;
    }
}
