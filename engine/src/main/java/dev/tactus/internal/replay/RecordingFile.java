package dev.tactus.internal.replay;

import dev.tactus.internal.file.BadFileException;
import dev.tactus.internal.file.Disk;
import dev.tactus.internal.file.MatchWriter;
import dev.tactus.internal.thread.ThreadSafe;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;

/**
 * A replay or a journal that is being written. Any thread may add records, and one executor writes them in order.
 * Records that cannot be written, as on a full disk, wait in memory and are tried again with the next ones.
 *
 * <p>Up to 64 MiB may wait. Beyond that, a journal starts afresh with the next save, and a server's replay goes on in a
 * numbered file. A replay is synced at each keyframe. A server that continues a cut replay first drops the bytes after
 * its last whole record.
 */
@ThreadSafe
public final class RecordingFile {
    /** Asked on the executor before the file is made, and before anything but its end is added. */
    public interface Quota {
        Quota NONE = () -> {};

        /** Throws if no more may be recorded. */
        void check() throws IOException;
    }

    /** Whether records are still taken. */
    public enum State {
        OPEN,
        OVER_QUOTA,
        /** The world cannot be recorded. Another file would fare no better. */
        STOPPED,
        /** The file has a gap, so recording can go on only in another. */
        ABANDONED
    }

    private record Pending(MatchWriter.Content content, int bytes) {}

    /** Bundles that may wait for the disk. */
    private static final long MAX_WAITING_BYTES = 64 << 20;

    private final AtomicReference<State> state = new AtomicReference<>(State.OPEN);
    private final AtomicLong waitingBytes = new AtomicLong();
    private final Executor executor;
    private final Quota quota;
    private final Consumer<UncheckedIOException> onError;
    private final RecordingTarget target;

    // Only the executor uses these.
    private final Deque<Pending> pending = new ArrayDeque<>();
    private @Nullable MatchWriter writer;
    private MatchWriter.@Nullable Content ending;
    private boolean failing;

    /** A file that is made, or opened, when its first records are written. The executor runs one task at a time. */
    public RecordingFile(
            Executor executor, RecordingTarget target, Quota quota, Consumer<UncheckedIOException> onError) {
        this.executor = executor;
        this.target = target;
        this.quota = quota;
        this.onError = onError;
    }

    /** Whether records are still taken. */
    public State state() {
        return Objects.requireNonNull(state.get());
    }

    /** Adds small records. After {@link #finish}, the file gets its end again behind them. */
    public void add(MatchWriter.Content content) {
        add(content, 0);
    }

    /** Adds records that hold {@code bytes} of memory until they are written. */
    public void add(MatchWriter.Content content, int bytes) {
        if (waitingBytes.addAndGet(bytes) > MAX_WAITING_BYTES) {
            stop(State.ABANDONED, new IOException("the disk is more than 64 MiB behind"));
        }
        if (state() == State.OPEN) {
            executor.execute(() -> {
                pending.add(new Pending(content, bytes));
                if (isWithinQuota()) {
                    writePending();
                }
            });
        }
    }

    /** Writes the last records, and closes the file. */
    public void finish(MatchWriter.Content end) {
        executor.execute(() -> {
            ending = end;
            writePending();
        });
    }

    /** Drops what is waiting and closes the file. It reports no error. */
    public void discard() {
        state.set(State.STOPPED);
        executor.execute(this::close);
    }

    /** Whether every record is in the file. Ask once the executor is idle. */
    public boolean isWhole() {
        return state() == State.OPEN && !failing;
    }

    /** Takes no more records, and says why. */
    public void stop(State why, Throwable cause) {
        if (state.compareAndSet(State.OPEN, why)) {
            onError.accept(Disk.failure("record to", target.path(), cause));
        }
    }

    private boolean isWithinQuota() {
        try {
            quota.check();
            return true;
        } catch (IOException e) {
            stop(State.OVER_QUOTA, e);
            close();
            return false;
        }
    }

    private void writePending() {
        try {
            while (state() == State.OPEN && !pending.isEmpty()) {
                write(pending.element().content());
                target.keep(Objects.requireNonNull(writer).length());
                waitingBytes.addAndGet(-pending.remove().bytes());
            }
            if (state() == State.OPEN && ending != null) {
                write(ending);
            }
            failing = false;
        } catch (BadFileException e) {
            stop(State.ABANDONED, e);
        } catch (IOException | RuntimeException | Error e) {
            if (!failing) {
                onError.accept(Disk.failure("record to", target.path(), e));
            }
            failing = true;
        }
        if (ending != null || !isWhole()) {
            close();
        }
    }

    private void write(MatchWriter.Content content) throws IOException {
        if (writer == null) {
            writer = target.open();
        }
        content.writeTo(writer);
    }

    private void close() {
        CloseHelper.quietClose(writer);
        writer = null;
        if (state() != State.OPEN) {
            pending.clear();
        }
    }
}
