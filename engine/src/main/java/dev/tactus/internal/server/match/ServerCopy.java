package dev.tactus.internal.server.match;

import dev.tactus.game.Simulation;
import dev.tactus.internal.codec.HashEncoder;
import dev.tactus.internal.platform.ServerPlatform;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.signal.Hub;
import dev.tactus.internal.stream.RecordReader;
import dev.tactus.internal.stream.StreamBuffer;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.ManyToOneConcurrentLinkedQueue;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The server's own copy of one match. It follows the bundles on the simulation's executor, and hands its hashes back
 * through a ring, so the network thread never waits for it.
 *
 * @param <S> the game's state
 */
public final class ServerCopy<S extends Simulation> {
    /** Work on the copy's thread. */
    public interface Visit {
        /** Runs once every bundle that was closed at the call of {@link #visit} has been stepped. */
        void run(Replica<?> replica, long position);
    }

    /** Whom the copy tells, on its own thread, and where it books its time. */
    public record Audience<S extends Simulation>(
            ServerListener<S> listener,
            Room room,
            AtomicLong busyNs,
            Runnable onClosed,
            Consumer<Throwable> onFailure) {}

    private record Appointment(long position, Visit visit, Runnable ifFailed) {}

    /** A copy that is behind gives way to other rooms after this long. */
    private static final long SLICE_NS = 4_000_000;

    private static final int HASH_RECORD_BYTES = StreamBuffer.HEADER_BYTES + HashEncoder.BLOCK_LENGTH;

    private final ManyToOneConcurrentLinkedQueue<Appointment> appointments = new ManyToOneConcurrentLinkedQueue<>();
    private final StreamBuffer hashes = new StreamBuffer(1024 * HASH_RECORD_BYTES, 0);
    private final RecordReader reader = new RecordReader(Protocol.BUNDLE_BYTES);
    private final UnsafeBuffer draft = new UnsafeBuffer(new byte[HashEncoder.BLOCK_LENGTH]);
    private final HashEncoder hash = new HashEncoder();
    private final AtomicInteger wakes = new AtomicInteger();
    private final Runnable task = this::run;
    private final ServerPlatform platform;
    private final StreamBuffer bundles;
    private final Supplier<Replica<S>> maker;
    private final Chronicle chronicle;
    private final Hub signals;
    private final Audience<S> audience;
    private @Nullable Replica<S> replica;
    private volatile @Nullable Thread runner;
    private volatile long steppedTick;
    private volatile boolean halted;
    private volatile boolean finished;
    private volatile boolean failed;

    public ServerCopy(
            ServerPlatform platform,
            long firstTick,
            StreamBuffer bundles,
            Supplier<Replica<S>> maker,
            Chronicle chronicle,
            Hub signals,
            Audience<S> audience) {
        this.chronicle = chronicle;
        this.signals = signals;
        this.platform = platform;
        steppedTick = firstTick;
        this.bundles = bundles;
        this.maker = maker;
        this.audience = audience;
    }

    public Chronicle chronicle() {
        return chronicle;
    }

    /** Ends the replay and gives the last state, on its own thread or once the platform has closed. A copy that is still busy gives none. */
    public @Nullable Replica<S> finish() {
        Thread busy = runner;
        if (busy != null && !busy.equals(Thread.currentThread())) {
            abandon();
            return null;
        }
        chronicle.end();
        return failed ? null : replica;
    }

    /** The hashes that no bundle has carried yet, as records. */
    StreamBuffer hashes() {
        return hashes;
    }

    /** Whether the match has its result. The final hash is in the ring by then. */
    boolean isFinished() {
        return finished;
    }

    /** The last tick whose step and listener calls have returned. */
    public long steppedTick() {
        return steppedTick;
    }

    /** Steps nothing more. */
    public void abandon() {
        failed = true;
    }

    /** No further tick will close, so the copy steps what is left without waiting for its hashes to be taken. */
    void runOut() {
        halted = true;
        wake();
    }

    /** Whether it neither runs nor waits to. */
    public boolean isIdle() {
        return wakes.get() == 0;
    }

    /** Does the work of a copy that was never woken, on the caller's thread, so that its replay gets a first state. */
    public void runHere() {
        if (wakes.getAndIncrement() == 0) {
            run();
        }
    }

    public void wake() {
        if (wakes.getAndIncrement() == 0) {
            platform.simulation().execute(task);
        }
    }

    /** Has the listener told something at the next turn, without asking for one. */
    public void tellLater(Consumer<ServerListener<S>> message) {
        Runnable telling = () -> message.accept(audience.listener());
        appointments.offer(new Appointment(bundles.end(), (state, position) -> telling.run(), telling));
    }

    /** For the network thread. If the match has failed by the time of the visit, the other task runs instead. */
    public void visit(Visit visit, Runnable ifFailed) {
        appointments.offer(new Appointment(bundles.end(), visit, ifFailed));
        wake();
    }

    public void tell(Consumer<ServerListener<S>> message) {
        tellLater(message);
        wake();
    }

    private void run() {
        for (int seen = wakes.get(); seen != 0; seen = wakes.addAndGet(-seen)) {
            runner = Thread.currentThread();
            long startNs = platform.nowNs();
            boolean caughtUp = true;
            try {
                caughtUp = follow(startNs);
            } catch (RuntimeException | Error e) {
                fail(e);
                // Once more, for the appointments that are left.
                wakes.incrementAndGet();
            } finally {
                audience.busyNs().addAndGet(platform.nowNs() - startNs);
                runner = null;
            }
            if (!caughtUp) {
                platform.simulation().execute(task);
                return;
            }
        }
    }

    private void fail(Throwable cause) {
        boolean first = !failed;
        failed = true;
        try {
            if (first) {
                audience.listener().onFailure(audience.room(), cause, recordFailure(cause));
            }
        } catch (RuntimeException | Error e) {
            cause.addSuppressed(new IllegalStateException("The listener failed too", e));
        }
        audience.onFailure().accept(cause);
    }

    private Optional<Path> recordFailure(Throwable cause) {
        try {
            return chronicle.fail(cause);
        } catch (UncheckedIOException e) {
            audience.listener().onFileError(audience.room(), e);
            return Optional.empty();
        }
    }

    /** Returns false if it stopped to give way. */
    private boolean follow(long startNs) {
        if (failed) {
            chronicle.end();
            for (Appointment next = appointments.poll(); next != null; next = appointments.poll()) {
                next.ifFailed().run();
            }
            return true;
        }
        Replica<S> current = replica;
        if (current == null) {
            current = maker.get();
            replica = current;
            chronicle.begin(current);
        }
        boolean hasStepped = false;
        while (!failed) {
            Appointment next = appointments.peek();
            if (next != null && next.position() <= bundles.start()) {
                appointments.poll();
                next.visit().run(current, bundles.start());
                continue;
            }
            DirectBuffer bundle = hashes.free() < HASH_RECORD_BYTES && !halted ? null : reader.peek(bundles);
            if (bundle == null) {
                return true;
            }
            if (hasStepped && platform.nowNs() - startNs > SLICE_NS) {
                return false;
            }
            hasStepped = true;
            step(current, bundle);
            reader.release(bundles);
            steppedTick = current.state().tick();
        }
        return true;
    }

    private void step(Replica<S> current, DirectBuffer bundle) {
        ServerListener<S> listener = audience.listener();
        Room room = audience.room();
        int tickRate = current.state().tickRate();
        boolean stepped = chronicle.step(current, bundle);
        long tick = current.state().tick();
        boolean checked = current.isChecked();
        long value = checked ? current.hash() : 0;
        if (checked && !halted) {
            hashes.append(draft, hash.wrap(draft, 0).tick(tick).hash(value).limit());
            finished = current.state().isFinished();
        }
        signals.onStepped(current);
        if (stepped) {
            listener.onTick(room, current.simulation(), current.tick());
            List<Object> effects = current.effects();
            for (int i = 0; i < effects.size(); i++) {
                listener.onEffect(room, effects.get(i), tick);
            }
        }
        if (tickRate != current.state().tickRate()) {
            listener.onTickRate(room, tick, current.state().tickRate());
        }
        if (checked) {
            listener.onHash(room, tick, value);
        }
        if (current.state().isClosed()) {
            chronicle.end();
            listener.onEnd(room, current.state().result());
            audience.onClosed().run();
        }
    }
}
