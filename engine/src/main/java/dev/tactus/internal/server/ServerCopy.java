package dev.tactus.internal.server;

import dev.tactus.game.Simulation;
import dev.tactus.internal.codec.HashEncoder;
import dev.tactus.internal.replica.Receipts;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.stream.RecordReader;
import dev.tactus.internal.stream.StreamBuffer;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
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

    private record Appointment(long position, Visit visit) {}

    private static final int HASH_RECORD_BYTES = StreamBuffer.HEADER_BYTES + HashEncoder.BLOCK_LENGTH;

    private final ManyToOneConcurrentLinkedQueue<Appointment> appointments = new ManyToOneConcurrentLinkedQueue<>();
    private final StreamBuffer hashes = new StreamBuffer(1024 * HASH_RECORD_BYTES, 0);
    private final RecordReader reader = new RecordReader(Protocol.BUNDLE_BYTES);
    private final UnsafeBuffer draft = new UnsafeBuffer(new byte[HashEncoder.BLOCK_LENGTH]);
    private final HashEncoder hash = new HashEncoder();
    private final AtomicInteger wakes = new AtomicInteger();
    private final Runnable task = this::run;
    private final Executor executor;
    private final StreamBuffer bundles;
    private final Supplier<Replica<S>> maker;
    private final Audience<S> audience;
    private @Nullable Replica<S> replica;
    private volatile boolean finished;
    private volatile boolean failed;

    ServerCopy(Executor executor, StreamBuffer bundles, Supplier<Replica<S>> maker, Audience<S> audience) {
        this.executor = executor;
        this.bundles = bundles;
        this.maker = maker;
        this.audience = audience;
    }

    /** Makes the world now, on the caller's thread, before the copy is first woken. */
    void make() {
        replica = maker.get();
    }

    /** The hashes that no bundle has carried yet, as records. */
    StreamBuffer hashes() {
        return hashes;
    }

    /** Whether the match has its result. The final hash is in the ring by then. */
    boolean isFinished() {
        return finished;
    }

    /** Steps nothing more. */
    void abandon() {
        failed = true;
    }

    void wake() {
        if (wakes.getAndIncrement() == 0) {
            executor.execute(task);
        }
    }

    /** For the network thread. */
    void visit(Visit visit) {
        appointments.offer(new Appointment(bundles.end(), visit));
        wake();
    }

    void tell(Consumer<ServerListener<S>> message) {
        visit((state, position) -> message.accept(audience.listener()));
    }

    private void run() {
        int seen = wakes.get();
        do {
            try {
                follow();
            } catch (RuntimeException | Error e) {
                failed = true;
                audience.onFailure().accept(e);
            }
            seen = wakes.addAndGet(-seen);
        } while (seen != 0);
    }

    private void follow() {
        if (failed) {
            return;
        }
        Replica<S> current = replica == null ? maker.get() : replica;
        replica = current;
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
        }
    }

    private void step(Replica<S> current, DirectBuffer bundle) {
        ServerListener<S> listener = audience.listener();
        Room room = audience.room();
        boolean stepped = current.step(bundle, Receipts.NONE);
        long tick = current.state().tick();
        boolean checked = current.isChecked();
        long value = checked ? current.hash() : 0;
        if (checked) {
            hashes.append(draft, hash.wrap(draft, 0).tick(tick).hash(value).limit());
            finished = current.state().isFinished();
        }
        if (stepped) {
            listener.onTick(room, current.simulation(), current.tick());
            List<Object> effects = current.effects();
            for (int i = 0; i < effects.size(); i++) {
                listener.onEffect(room, effects.get(i), tick);
            }
        }
        if (checked) {
            listener.onHash(room, tick, value);
        }
        if (current.state().isClosed()) {
            listener.onEnd(room, current.state().result());
            audience.onClosed().run();
        }
    }
}
