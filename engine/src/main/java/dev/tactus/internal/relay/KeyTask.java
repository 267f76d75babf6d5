package dev.tactus.internal.relay;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** At most one piece of signature work on another thread, for whose result the network thread polls. */
final class KeyTask<T> {
    /** How often to poll. */
    static final long POLL_NS = 1_000_000;

    private @Nullable CompletableFuture<T> running;

    void start(Supplier<T> work, Executor executor) {
        running = CompletableFuture.supplyAsync(work, executor);
    }

    boolean isRunning() {
        return running != null;
    }

    void abandon() {
        running = null;
    }

    /** The result, once. It throws if the work did. */
    @Nullable
    T poll() {
        CompletableFuture<T> task = running;
        if (task == null || !task.isDone()) {
            return null;
        }
        running = null;
        return task.getNow(null);
    }
}
