package dev.tactus.internal.server.room;

import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.server.archive.Archive;
import dev.tactus.internal.server.context.Context;
import dev.tactus.internal.server.match.Chronicle;
import dev.tactus.internal.server.match.Match;
import dev.tactus.internal.server.match.Opening;
import dev.tactus.internal.server.match.ServerCopy;
import dev.tactus.internal.server.seat.Applicant;
import dev.tactus.internal.server.seat.Refusal;
import dev.tactus.internal.server.seat.Seating;
import dev.tactus.internal.server.seat.Seats;
import dev.tactus.internal.signal.Hub;
import dev.tactus.internal.stream.StreamBuffer;
import dev.tactus.internal.wire.Cadence;
import dev.tactus.match.Member;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A room on the network thread: one match after another, from its opening until its files are finished.
 *
 * @param <S> the game's state
 */
public final class RoomAgent<S extends Simulation> {
    /** Whom a room belongs to. Any thread may call it. */
    interface Owner {
        void onFailure(Room room, Throwable cause);

        void close(RoomAgent<?> room);
    }

    private static final int HISTORY_BYTES_A_PLAYER = 64 * 1024;
    private static final int LEAST_HISTORY_PLAYERS = 16;

    private final Context context;
    private final Game<S> game;
    private final ServerListener<S> listener;
    private final Owner owner;
    private final String name;
    private final RoomCycle cycle;
    private final AtomicBoolean finished = new AtomicBoolean();
    private final RoomControls controls;
    private final Seating seating;
    private final Hub signals;
    private final Archive<S> archive;
    private final Obituary obituary;
    private final AtomicLong busyNs = new AtomicLong();
    private volatile ServerCopy<S> copy;
    private Match match;
    private volatile boolean begun;
    private boolean over;
    private boolean failed;
    private volatile long tick;
    private volatile int tickRate;
    private volatile Room.Phase phase = Room.Phase.WAITING;
    private int nextRate;

    /** Claims the room's files on the caller's thread. Nothing runs before {@link #begin}. */
    RoomAgent(
            Context context,
            Timetable timetable,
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
        cycle = new RoomCycle(context, timetable, this);
        obituary = new Obituary(controls, listener, context.platform().slowWork());
        archive = new Archive<>(context, controls, foundation.files(), this::copy);
        Opening<S> opening = foundation.opening();
        signals = new Hub(
                game, context.platform().counters(), opening.terms().maxSeats(), context.get(Settings.SIGNAL_RATE));
        // The history first, so that a lack of memory for it leaves no file claimed.
        open(opening, foundation::world, newHistory(), archive.first(opening));
        seating = new Seating(context, match, signals, cycle::wake, this::onDesync);
        seating.restore(foundation.world().state().roster(), opening.keys());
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
        return controls.hasBacklog() || seating.isQueueing();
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

    public RoomControls controls() {
        return controls;
    }

    public Seating seating() {
        return seating;
    }

    public Seats seats() {
        return seating.seats();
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

    public Archive<S> archive() {
        return archive;
    }

    /** Whether the match has ended and the listener has been told, or it has failed. Its copy has returned by then. */
    boolean isOver() {
        return over && copy.isIdle();
    }

    @Nullable
    Refusal examine(Applicant applicant) {
        return failed ? Refusal.GAME_FAILED : seats().examine(applicant);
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

    /** Looks after the clients and the automatic save. */
    void sweep(long nowNs) {
        if (seating.sweep(nowNs)) {
            archive.sweep(match.tick(), nowNs);
        }
    }

    /** Replaces a match that is over.  */
    void start(byte[] parameters) {
        Opening<S> opening = Opening.fresh(context, parameters, seats().capacity(), nextRate);
        open(opening, () -> opening.replica(game), newHistory(), archive.next(opening));
        seating.follow(match);
        copy.wake();
    }

    /** Stops the ticks and sends everybody away. */
    void close(Refusal refusal, long nowNs) {
        match.halt();
        wake();
        seating.expel(member -> true, refusal, nowNs);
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

    private void onDesync(Member member, long desyncTick) {
        copy.tell(target -> target.onDesync(controls, member, desyncTick));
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
}
