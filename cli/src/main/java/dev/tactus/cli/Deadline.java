package dev.tactus.cli;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** When a run ends: after its {@code --seconds}, if it has any, or when it is stopped. */
final class Deadline {
    private final long startNs = System.nanoTime();
    private final long lengthNs;
    private final Invocation invocation;

    Deadline(@Nullable Duration length, Invocation invocation) {
        this.lengthNs = length == null ? Long.MAX_VALUE : length.toNanos();
        this.invocation = invocation;
    }

    boolean hasCome() {
        return invocation.isStopped() || elapsedNs() >= lengthNs;
    }

    /** How long to wait before asking again. */
    long nextWaitNs() {
        return Math.max(0, Math.min(Subcommand.STEP_NS, lengthNs - elapsedNs()));
    }

    long elapsedNs() {
        return System.nanoTime() - startNs;
    }
}
