package dev.tactus.internal.server;

import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.game.Reason;
import dev.tactus.game.Simulation;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.signal.Hub;
import dev.tactus.internal.stream.StreamBuffer;
import dev.tactus.internal.wire.Cadence;
import dev.tactus.internal.wire.Terms;
import dev.tactus.match.Counter;
import dev.tactus.match.Member;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A room on the network thread: its seats, and one match after another.
 *
 * @param <S> the game's state
 */
final class RoomAgent<S extends Simulation> {
    /** Whom a room belongs to. Any thread may call it. */
    interface Owner {
        void onFailure(Room room, Throwable cause);

        void close(RoomAgent<?> room);
    }

    private static final long SWEEP_NS = 10_000_000;
    private static final int HISTORY_BYTES_A_PLAYER = 64 * 1024;
    private static final int LEAST_HISTORY_PLAYERS = 16;

    private final LagWatch lagWatch = new LagWatch();
    private final Context context;
    private final Game<S> game;
    private final ServerListener<S> listener;
    private final Owner owner;
    private final String name;
    private final RoomCycle cycle;
    private final AtomicBoolean finished = new AtomicBoolean();
    private final RoomControls controls;
    private final Seats seats;
    private final Hub signals;
    private final Archive<S> archive;
    private final Obituary obituary;
    private final AtomicLong busyNs = new AtomicLong();
    private volatile ServerCopy<S> copy;
    private Match match;
    private volatile boolean begun;
    private boolean over;
    private boolean failed;
    private long sweptNs = -SWEEP_NS;
    private volatile long tick;
    private volatile int tickRate;
    private volatile Room.Phase phase = Room.Phase.WAITING;
    private int nextRate;

    /** Claims the room's files on the caller's thread. Nothing runs before {@link #begin}. */
    RoomAgent(
            Context context,
            Game<S> game,
            ServerListener<S> listener,
            Owner owner,
            RoomMaker.Foundation<S> foundation) {
        this.context = context;
        this.game = game;
        this.listener = listener;
        this.owner = owner;
        name = foundation.name();
        nextRate = context.get(Settings.TICK_RATE);
        controls = new RoomControls(context.mailbox(), this);
        cycle = new RoomCycle(context, this);
        obituary = new Obituary(controls, listener, context.platform().slowWork());
        archive = new Archive<>(context, controls, foundation.files(), this::copy);
        Opening<S> opening = foundation.opening();
        seats = new Seats(context, opening.terms().maxSeats(), this::onForgotten);
        signals = new Hub(game, context.platform().counters(), seats.capacity(), context.get(Settings.SIGNAL_RATE));
        seats.restore(foundation.world().state().roster(), opening.keys());
        // The history first, so that a lack of memory for it leaves no file claimed.
        open(opening, foundation::world, newHistory(), archive.first(opening));
        copy.tellLater(target -> target.onOpen(controls));
    }

    /** Lets the room tick. The watch is called after each of its turns. */
    void begin(LongConsumer watch) {
        begun = true;
        cycle.start(watch);
        copy.wake();
    }

    /** Gives the room a turn before the network thread sleeps. */
    void wake() {
        cycle.wake();
    }

    /** Whether something waits that no datagram or tick may come to move on. */
    boolean isBusy() {
        return controls.hasBacklog() || match.snapshots().isQueueing();
    }

    /** For any thread. */
    void askToClose() {
        owner.close(this);
    }

    /** Sends everybody away. Once the copy has caught up, its thread saves, finishes the files and says so. */
    void retire(long nowNs, Runnable onFinished) {
        controls.shut();
        close(Refusal.ROOM_CLOSED, nowNs);
        cycle.stop();
        Runnable last = () -> {
            try {
                finish();
            } catch (RuntimeException | Error e) {
                owner.onFailure(controls, e);
            } finally {
                onFinished.run();
            }
        };
        copy.visit((state, position) -> last.run(), last);
    }

    /** Saves and finishes the files, once: on the copy's thread, or on any once the platform has closed. */
    void finish() {
        if (finished.compareAndSet(false, true)) {
            controls.shut();
            if (!begun) {
                copy.runHere();
            }
            try {
                obituary.flush();
                archive.close(listener);
            } catch (RuntimeException | Error e) {
                obituary.tell(e);
                throw e;
            } finally {
                listener.onClose(controls);
            }
        }
    }

    String name() {
        return name;
    }

    RoomControls controls() {
        return controls;
    }

    Seats seats() {
        return seats;
    }

    Hub signals() {
        return signals;
    }

    Match match() {
        return match;
    }

    /** For any thread. */
    long tick() {
        return tick;
    }

    /** For any thread. */
    int tickRate() {
        return tickRate;
    }

    /** For any thread. */
    Room.Phase phase() {
        return phase;
    }

    /** For any thread. */
    long behindNs() {
        return phase == Room.Phase.FAILED ? 0 : Cadence.spanNs(Math.max(0, tick - copy.steppedTick() - 1), tickRate);
    }

    /** For any thread. */
    long busyNs() {
        return busyNs.get();
    }

    void setTickRate(int value) {
        nextRate = value;
        match.setTickRate(value);
    }

    Archive<S> archive() {
        return archive;
    }

    /** Whether the match has ended and the listener has been told, or it has failed. Its copy has returned by then. */
    boolean isOver() {
        return over && copy.isIdle();
    }

    @Nullable
    Refusal examine(Applicant applicant) {
        return failed ? Refusal.GAME_FAILED : seats.examine(applicant);
    }

    void admit(Connection connection, Applicant applicant, long nowNs) {
        boolean sameClient = seats.isHeldBy(applicant);
        Seat seat = seats.occupy(applicant);
        if (sameClient) {
            context.count(Counter.RECONNECTS);
        } else if (!seat.isSpectator()) {
            match.presence().clear(seat.player, nowNs);
        }
        if (seat.attendance != null && sameClient) {
            seat.attendance.connection().close();
        } else if (seat.attendance != null) {
            seat.attendance.connection().part(Refusal.REPLACED, nowNs);
        }
        seat.heardNs = nowNs;
        seat.attendance = new Attendance(context, this, seat, connection, applicant.login());
    }

    /** Vacates a seat. With a refusal the client is told why, and is told again if it comes back by itself. */
    void leave(Seat seat, Reason reason, @Nullable Refusal refusal, long nowNs) {
        if (seat.attendance != null) {
            seat.attendance.connection().part(refusal, nowNs);
        }
        seat.dismissal = refusal;
        seats.vacate(seat);
        if (!seat.isSpectator()) {
            match.presence().leave(seat.player, reason, nowNs);
        }
    }

    void expel(Predicate<Seat> whom, Refusal refusal, long nowNs) {
        for (Seat seat : seats.occupied()) {
            if (whom.test(seat)) {
                leave(seat, refusal.reason(), refusal, nowNs);
            }
        }
    }

    void onDesync(Seat seat, long desyncTick) {
        Member member = seat.member();
        copy.tell(target -> target.onDesync(controls, member, desyncTick));
    }

    /** Closes the ticks that are due, and returns how many. */
    int closeTicks(long nowNs) {
        controls.apply(nowNs);
        int count = 0;
        for (long closeNs = match.nextCloseNs(nowNs); closeNs <= nowNs; closeNs = match.nextCloseNs(nowNs)) {
            if (match.hasOutrunCopy()) {
                fail(
                        new IllegalStateException(
                                "The server's simulation fell behind its ticks by more than history-size"),
                        nowNs);
                break;
            }
            match.closeTick();
            count++;
        }
        if (count > 0) {
            tick = match.tick();
            tickRate = match.tickRate();
        }
        Room.Phase current = failed ? Room.Phase.FAILED : match.phase();
        if (phase != current) {
            phase = current;
        }
        return count;
    }

    /** Looks after timeouts, transfers and lag. */
    void sweep(long nowNs) {
        if (nowNs - sweptNs < SWEEP_NS) {
            return;
        }
        sweptNs = nowNs;
        Terms terms = match.terms();
        for (Seat seat : seats.occupied()) {
            long silenceNs = nowNs - seat.heardNs;
            if (silenceNs >= terms.seatTimeoutNs()) {
                leave(seat, Reason.TIMEOUT, null, nowNs);
            } else if (silenceNs >= terms.heldTimeoutNs() && !seat.isSpectator()) {
                match.presence().clear(seat.player, nowNs);
            }
        }
        match.snapshots().sweep(nowNs);
        archive.sweep(match.tick(), nowNs);
        lagWatch.update(seats.occupied(), match.tickRate(), nowNs);
    }

    /** Replaces a match that is over. The new world knows nothing of absent players, so their seats go. */
    void start(byte[] parameters) {
        Opening<S> opening = Opening.fresh(context, parameters, seats.capacity(), nextRate);
        open(opening, () -> opening.replica(game), newHistory(), archive.next(opening));
        for (int player = 0; player < seats.capacity(); player++) {
            seats.forget(player);
        }
        for (Seat seat : seats.occupied()) {
            if (seat.attendance != null) {
                seat.attendance.connection().wake();
            }
        }
        copy.wake();
    }

    /** Stops the ticks and sends everybody away. */
    void close(Refusal refusal, long nowNs) {
        match.halt();
        wake();
        for (Seat seat : seats.occupied()) {
            leave(seat, refusal.reason(), refusal, nowNs);
        }
    }

    private ServerCopy<S> copy() {
        return copy;
    }

    private void open(Opening<S> opening, Supplier<Replica<S>> world, StreamBuffer bundles, Chronicle chronicle) {
        long epoch = opening.terms().epoch();
        ServerCopy.Audience<S> audience = new ServerCopy.Audience<>(
                listener, controls, busyNs, () -> context.mailbox().post(nowNs -> onOver(epoch)), cause -> {
                    // Straight to the host, since the agent may be done by now.
                    owner.onFailure(controls, cause);
                    context.mailbox().post(nowNs -> giveUp(epoch, nowNs));
                });
        copy = new ServerCopy<>(context.platform(), opening.tick(), bundles, world, chronicle, signals, audience);
        match = new Match(context, opening, bundles, copy, cycle::align);
        tickRate = opening.terms().tickRate();
        tick = match.tick();
        phase = match.phase();
        over = false;
        failed = false;
    }

    private StreamBuffer newHistory() {
        return new StreamBuffer(historyBytes(), context.origin().position());
    }

    /** The default suits one room. A small one among many would spend more on it than on its players. */
    private int historyBytes() {
        int bytes = context.get(Settings.HISTORY_SIZE);
        return name.equals(Room.MAIN) || context.options().settings().isSet(Settings.HISTORY_SIZE)
                ? bytes
                : Math.min(
                        bytes,
                        Math.max(LEAST_HISTORY_PLAYERS, context.get(Settings.MAX_PLAYERS)) * HISTORY_BYTES_A_PLAYER);
    }

    private void onOver(long epoch) {
        over |= isCurrent(epoch);
        wake();
    }

    private void fail(Throwable cause, long nowNs) {
        obituary.post(cause);
        owner.onFailure(controls, cause);
        giveUp(match.terms().epoch(), nowNs);
    }

    private void giveUp(long epoch, long nowNs) {
        if (isCurrent(epoch)) {
            copy.abandon();
            over = true;
            failed = true;
            close(Refusal.GAME_FAILED, nowNs);
        }
    }

    private boolean isCurrent(long epoch) {
        return match.terms().epoch() == epoch;
    }

    private void onForgotten(Seat seat) {
        match.presence().forget(seat.player, sweptNs);
    }
}
