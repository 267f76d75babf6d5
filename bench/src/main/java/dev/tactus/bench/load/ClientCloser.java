package dev.tactus.bench.load;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Closes clients side by side, since each blocks until its goodbye is sent. */
final class ClientCloser implements AutoCloseable {
    private static final int AT_ONCE = 64;

    private final ExecutorService pool = Executors.newFixedThreadPool(AT_ONCE);

    void add(Runnable closing) {
        pool.execute(closing);
    }

    /** Waits for them all. */
    @Override
    public void close() {
        pool.shutdown();
        try {
            pool.awaitTermination(1, TimeUnit.MINUTES);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
