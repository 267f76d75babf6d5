package dev.tactus.internal.server;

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
final class ServerCopy<S extends Simulation> {
    /** Work on the copy's thread. */
    interface Visit {
        /** Runs once every bundle that was closed at the call of {@link #visit} has been stepped. */
        void run(Replica<?> replica, long position);
    }

    /** Whom the copy tells, on its own thread. */
    record Audience<S extends Simulation>(
            ServerListener<S> listener, Room room, Runnable onClosed, Consumer<Throwable> onFailure) {}

    private record Appointment(long position, Visit visit, Runnable ifFailed) {}

    private static final int HASH_RECORD_BYTES = StreamBuffer.HEADER_BYTES + HashEncoder.BLOCK_LENGTH;

    private final ManyToOneConcurrentLinkedQueue<Appointment> appointments = new ManyToOneConcurrentLinkedQueue<>();
    private final StreamBuffer hashes = new StreamBuffer(1024 * HASH_RECORD_BYTES, 0);
    private final RecordReader reader = new RecordReader(Protocol.BUNDLE_BYTES);
    private final UnsafeBuffer draft = new UnsafeBuffer(new byte[HashEncoder.BLOCK_LENGTH]);
    private final HashEncoder hash = new HashEncoder();
    private final AtomicInteger wakes = new AtomicInteger();
    private final Runnable task = this::run;
    private final ServerPlatform platform;
    private final AtomicLong busyNs;
    private final StreamBuffer bundles;
    private final Supplier<Replica<S>> maker;
    private final Chronicle chronicle;
    private final Hub signals;
    private final Audience<S> audience;
    private @Nullable Replica<S> replica;
    private volatile @Nullable Thread runner;
    private volatile long steppedTick = Long.MAX_VALUE;
    private volatile boolean finished;
    private volatile boolean failed;

    ServerCopy(
            ServerPlatform platform,
            AtomicLong busyNs,
            StreamBuffer bundles,
            Supplier<Replica<S>> maker,
            Chronicle chronicle,
            Hub signals,
            Audience<S> audience) {
        this.chronicle = chronicle;
        this.signals = signals;
        this.platform = platform;
        this.busyNs = busyNs;
        this.bundles = bundles;
        this.maker = maker;
        this.audience = audience;
    }

    Chronicle chronicle() {
        return chronicle;
    }

    /** Ends the replay and gives the last state, once the platform has closed. A copy that is still busy gives none. */
    @Nullable
    Replica<S> finish() {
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
    long steppedTick() {
        return steppedTick;
    }

    /** Steps nothing more. */
    void abandon() {
        failed = true;
    }

    void wake() {
        if (wakes.getAndIncrement() == 0) {
            platform.simulation().execute(task);
        }
    }

    /** For the network thread. If the match has failed by the time of the visit, the other task runs instead. */
    void visit(Visit visit, Runnable ifFailed) {
        appointments.offer(new Appointment(bundles.end(), visit, ifFailed));
        wake();
    }

    void tell(Consumer<ServerListener<S>> message) {
        Runnable telling = () -> message.accept(audience.listener());
        visit((state, position) -> telling.run(), telling);
    }

    private void run() {
        for (int seen = wakes.get(); seen != 0; seen = wakes.addAndGet(-seen)) {
            runner = Thread.currentThread();
            long startNs = platform.nowNs();
            try {
                follow();
            } catch (RuntimeException | Error e) {
                fail(e);
                // Once more, for the appointments that are left.
                wakes.incrementAndGet();
            } finally {
                busyNs.addAndGet(platform.nowNs() - startNs);
                runner = null;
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

    private void follow() {
        if (failed) {
            chronicle.end();
            for (Appointment next = appointments.poll(); next != null; next = appointments.poll()) {
                next.ifFailed().run();
            }
            return;
        }
        Replica<S> current = replica;
        if (current == null) {
            current = maker.get();
            replica = current;
            steppedTick = current.state().tick();
            chronicle.begin(current);
        }
        while (!failed) {
            Appointment next = appointments.peek();
            if (next != null && next.position() <= bundles.start()) {
                appointments.poll();
                next.visit().run(current, bundles.start());
                continue;
            }
            DirectBuffer bundle = hashes.free() < HASH_RECORD_BYTES ? null : reader.peek(bundles);
            if (bundle == null) {
                return;
            }
            step(current, bundle);
            reader.release(bundles);
            steppedTick = current.state().tick();
        }
    }

    private void step(Replica<S> current, DirectBuffer bundle) {
        ServerListener<S> listener = audience.listener();
        Room room = audience.room();
        int tickRate = current.state().tickRate();
        boolean stepped = chronicle.step(current, bundle);
        long tick = current.state().tick();
        boolean checked = current.isChecked();
        long value = checked ? current.hash() : 0;
        if (checked) {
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
