package dev.tactus.internal.server.room;

import dev.tactus.game.Limits;
import dev.tactus.game.Reason;
import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.server.seat.Refusal;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.internal.wire.Sizes;
import dev.tactus.match.Member;
import dev.tactus.match.Room;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Carries the host's calls to the room on the network thread. A command may have to wait there for room in the
 * sequencer, and a start for the end of the last match; later commands wait behind them. Calls such as a pause or a
 * resumption overtake waiting commands, since it may be a pause that holds those up.
 */
public final class RoomControls implements Room {
    private static final int MAX_WAITING = 1024;

    private final Queue<LongPredicate> backlog = new ArrayDeque<>();

    /** For each start in the backlog, the calls that were made after it and are meant for its match. */
    private final Deque<List<LongConsumer>> afterStarts = new ArrayDeque<>();

    private final AtomicInteger waitingCommands = new AtomicInteger();
    private final AtomicInteger waitingCalls = new AtomicInteger();
    private final Mailbox mailbox;
    private final RoomAgent<?> room;
    private volatile boolean closed;

    RoomControls(Mailbox mailbox, RoomAgent<?> room) {
        this.mailbox = mailbox;
        this.room = room;
    }

    @Override
    public String name() {
        return room.name();
    }

    @Override
    public long tick() {
        return room.tick();
    }

    @Override
    public int tickRate() {
        return room.tickRate();
    }

    @Override
    public boolean setTickRate(int ticksPerSecond) {
        checkRate(ticksPerSecond);
        return call(nowNs -> room.setTickRate(ticksPerSecond));
    }

    public static void checkRate(int ticksPerSecond) {
        if (ticksPerSecond < 1 || ticksPerSecond > Protocol.MAX_TICK_RATE) {
            throw new IllegalArgumentException(
                    "A tick rate must be from 1 to " + Protocol.MAX_TICK_RATE + ", not " + ticksPerSecond);
        }
    }

    @Override
    public Phase phase() {
        return closed ? Phase.CLOSED : room.phase();
    }

    @Override
    public long behindNs() {
        return room.behindNs();
    }

    @Override
    public long busyNs() {
        return room.busyNs();
    }

    @Override
    public List<Member> members() {
        return room.seats().members();
    }

    @Override
    public boolean send(byte[] command) {
        DirectBuffer payload = new UnsafeBuffer(Sizes.copy("A command", command, Limits.COMMAND_BYTES));
        return post(
                waitingCommands,
                nowNs -> enqueue(waitingCommands, at -> room.match().offer(EventType.COMMAND, payload, at)));
    }

    @Override
    public boolean pause() {
        return call(nowNs -> room.match().pause(true));
    }

    @Override
    public boolean resume() {
        return call(nowNs -> room.match().pause(false));
    }

    @Override
    public boolean end(byte[] result) {
        DirectBuffer payload = new UnsafeBuffer(Sizes.copy("A result", result, Limits.RESULT_BYTES));
        return post(waitingCalls, nowNs -> enqueue(waitingCalls, ending(payload)));
    }

    @Override
    public boolean start(byte[] parameters) {
        byte[] copy = Sizes.copy("Match parameters", parameters, Limits.PARAMETER_BYTES);
        return post(waitingCalls, nowNs -> {
            backlog.add(ending(new UnsafeBuffer(new byte[0])));
            afterStarts.add(new ArrayList<>());
            enqueue(waitingCalls, at -> {
                if (!room.isOver()) {
                    return false;
                }
                room.start(copy);
                afterStarts.remove().forEach(call -> call.accept(at));
                return true;
            });
        });
    }

    @Override
    public boolean kick(int player, String message) {
        return kick(other -> player >= 0 && other.player() == player, message);
    }

    @Override
    public boolean kick(Member member, String message) {
        int player = member.player();
        return kick(other -> other.player() == player && other.fingerprint().equals(member.fingerprint()), message);
    }

    private boolean kick(Predicate<Member> whom, String message) {
        Refusal refusal = new Refusal(Reason.KICKED, message.isBlank() ? "The host has removed you." : message);
        return call(nowNs -> room.seating().expel(whom, refusal, nowNs));
    }

    @Override
    public boolean forget(int player) {
        return call(nowNs -> room.seats().forget(player));
    }

    @Override
    public boolean save() {
        return room.archive().saveFile().map(this::save).orElse(false);
    }

    @Override
    public boolean save(Path file) {
        Objects.requireNonNull(file, "file");
        return call(nowNs -> room.archive().request(file));
    }

    @Override
    public boolean close() {
        if (name().equals(MAIN) || closed) {
            return false;
        }
        shut();
        room.askToClose();
        return true;
    }

    /** Takes no more calls. */
    void shut() {
        closed = true;
    }

    /** Whether a call waits on the network thread. */
    boolean hasBacklog() {
        return !closed && !backlog.isEmpty();
    }

    /** Carries out waiting calls as far as it can, on the network thread. */
    void apply(long nowNs) {
        while (!closed && !backlog.isEmpty() && backlog.element().test(nowNs)) {
            backlog.remove();
        }
    }

    private LongPredicate ending(DirectBuffer result) {
        if (afterStarts.isEmpty()) {
            room.match().hurry();
        }
        return nowNs -> {
            room.match().hurry();
            return room.match().offer(EventType.END, result, nowNs);
        };
    }

    /** A call made after a start is meant for the new match, and so waits for it. */
    private boolean call(LongConsumer action) {
        return post(waitingCalls, nowNs -> {
            LongConsumer step = at -> {
                action.accept(at);
                waitingCalls.decrementAndGet();
            };
            if (afterStarts.isEmpty()) {
                step.accept(nowNs);
            } else {
                afterStarts.getLast().add(step);
            }
        });
    }

    private void enqueue(AtomicInteger waiting, LongPredicate step) {
        backlog.add(nowNs -> {
            boolean done = step.test(nowNs);
            if (done) {
                waiting.decrementAndGet();
            }
            return done;
        });
    }

    private boolean post(AtomicInteger waiting, LongConsumer task) {
        if (closed || waiting.getAndUpdate(count -> Math.min(MAX_WAITING, count + 1)) == MAX_WAITING) {
            return false;
        }
        mailbox.post(nowNs -> {
            task.accept(nowNs);
            room.wake();
        });
        return true;
    }
}
