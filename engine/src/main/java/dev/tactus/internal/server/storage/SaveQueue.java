package dev.tactus.internal.server.storage;

import dev.tactus.internal.file.Generation;
import dev.tactus.internal.file.MatchWriter;
import dev.tactus.internal.file.SerialExecutor;
import dev.tactus.internal.state.StoredState;
import dev.tactus.internal.thread.ThreadSafe;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Brings saves and journal records from any thread to a room's {@link SaveWriter}, and bounds what can wait for it. */
@ThreadSafe
public final class SaveQueue {
    /** How many saves may be under way. Each holds a copy of the world. */
    private static final int MAX_REQUESTED = 8;

    private static final long MAX_JOURNAL_BYTES = 64 << 20;

    private final AtomicReference<@Nullable StoredState> spare = new AtomicReference<>();
    private final AtomicInteger underWay = new AtomicInteger();
    private final AtomicLong journalBytes = new AtomicLong();
    private final SerialExecutor executor;
    private final SaveWriter writer;
    private volatile boolean lastFailed;
    private volatile boolean losingTicks;

    SaveQueue(SerialExecutor executor, SaveWriter writer) {
        this.executor = executor;
        this.writer = writer;
    }

    /** Whether no save is being copied or written. */
    public boolean isIdle() {
        return underWay.get() == 0;
    }

    /** Whether the last save could not be written. */
    public boolean hasLastFailed() {
        return lastFailed;
    }

    /** Whether the last write left ticks that are neither in the room's save nor in its journal. */
    public boolean isLosingTicks() {
        return losingTicks;
    }

    /** Takes a place for a save, or returns false if there is none. */
    boolean tryReserve() {
        return underWay.getAndUpdate(count -> count < MAX_REQUESTED ? count + 1 : count) < MAX_REQUESTED;
    }

    /** Takes a place for one of the saves that begin and end a match, which are never refused. */
    void reserve() {
        underWay.incrementAndGet();
    }

    /** Gives a place back without writing. */
    void cancel() {
        underWay.decrementAndGet();
    }

    /**
     * An empty state to copy the world into. The last one is used again, so a server that saves holds its world twice.
     */
    StoredState borrow(int limit) {
        StoredState state =
                Objects.requireNonNullElseGet(spare.getAndSet(null), () -> new StoredState(64 * 1024, limit));
        state.reset(limit);
        return state;
    }

    /** Writes a save that has a place. */
    void write(Path file, SaveImage image, boolean isFinal) {
        executor.execute(() -> {
            try {
                lastFailed = !writer.write(file, image, isFinal);
                losingTicks = !writer.isComplete();
            } finally {
                spare.set(image.state());
                underWay.decrementAndGet();
            }
        });
    }

    void appendToJournal(Generation generation, MatchWriter.Content content, int bytes) {
        if (journalBytes.get() + bytes > MAX_JOURNAL_BYTES) {
            executor.execute(() -> writer.abandonJournal(new IOException("the disk is more than 64 MiB behind")));
            return;
        }
        journalBytes.addAndGet(bytes);
        executor.execute(() -> {
            journalBytes.addAndGet(-bytes);
            writer.appendToJournal(generation, content, bytes);
        });
    }

    void appendToJournal(MatchWriter.Content content) {
        executor.execute(() -> writer.appendToJournal(content));
    }

    /** Lets the next match's first save replace that of a new world which was never played. */
    void discard(Generation generation) {
        executor.execute(() -> writer.discard(generation));
    }

    /** Writes what is waiting, on the caller's thread. */
    void drain() {
        executor.drain();
    }

    /** Finishes the files on the caller's thread, and returns whether they have every tick that was handed over. */
    boolean close() {
        executor.execute(writer::close);
        executor.drain();
        return writer.isComplete();
    }
}
