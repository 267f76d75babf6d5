package dev.tactus.internal.sequencer;

import dev.tactus.game.Event;
import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.wire.EventWriter;
import dev.tactus.internal.wire.Protocol;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Orders the events of a match into one bundle a tick. It is a deterministic state machine: the same calls with the same
 * times give the same bytes.
 */
public final class Sequencer {
    /**
     * What the sequencer enforces.
     *
     * @param maxSeats every player index is below this
     * @param inputsPerTick a player's inputs in one bundle
     * @param bytesPerTick a player's payload bytes in one bundle
     * @param inputDelayNs how long after its timestamp an input takes effect at the earliest
     * @param maxTicksAhead how far ahead a target tick is honoured, until {@link #limitAhead}
     */
    public record Rules(int maxSeats, int inputsPerTick, int bytesPerTick, long inputDelayNs, int maxTicksAhead) {}

    /** The target of an input that has none. */
    public static final long NEXT_TICK = 0;

    /** The most that a timestamp can lie before the input's arrival, and so the most that backdating gains. */
    public static final long MAX_BACKDATE_NS = 250_000_000;

    private static final int MAX_AGE = 0xFFFE;

    /** Bytes of each bundle that are reserved for notices: the engine's own events, such as hashes. */
    private static final int NOTICE_BYTES = 2048;

    private static final int EVENT_SPACE_BYTES = Protocol.BUNDLE_BYTES - EventWriter.EMPTY_BUNDLE_BYTES - NOTICE_BYTES;

    private final EventWriter bundle = new EventWriter();
    private final EventQueue notices = new EventQueue(Event.SERVER);
    private final Rules rules;
    private final @Nullable EventQueue[] queues;
    private final int[] listed;
    private final EventOrder order;
    private int listedCount;
    private int noticeBytes;
    private int maxTicksAhead;
    private long tick;

    /** A sequencer whose first bundle is the one after {@code tick}. */
    public Sequencer(Rules rules, long tick) {
        this.rules = rules;
        this.tick = tick;
        maxTicksAhead = rules.maxTicksAhead();
        queues = new EventQueue[rules.maxSeats() + 1];
        listed = new int[rules.maxSeats() + 1];
        // The most events: a bundle full of the smallest, plus each sender's first, which is exempt from its share.
        order = new EventOrder(EVENT_SPACE_BYTES / EventWriter.MIN_EVENT_BYTES + listed.length);
    }

    /** An event's timestamp as a bundle has it. */
    public static int age(long closeNs, long timeNs) {
        return (int) Math.min(MAX_AGE, (closeNs - Math.min(closeNs, timeNs)) / Protocol.AGE_UNIT_NS);
    }

    /** The last closed tick. */
    public long tick() {
        return tick;
    }

    /**
     * Changes how far ahead a target is honoured. Waiting inputs are limited too, or a slower rate could hold them for
     * minutes.
     */
    public void limitAhead(int ticks) {
        maxTicksAhead = ticks;
        for (int i = 0; i < listedCount; i++) {
            EventQueue queue = queueOf(listed[i]);
            for (int index = 0; index < queue.size(); index++) {
                queue.get(index).target = Math.min(queue.get(index).target, tick + ticks);
            }
        }
    }

    /** Counts a tick that another sequencer has closed. */
    public void skipTick() {
        tick++;
    }

    /** Whether the server has a command or a result of its own that waits for a bundle. */
    public boolean hasServerEvents() {
        return queueOf(Event.SERVER).size() > 0;
    }

    /** Whether a sender's queue takes an input or a join with so much payload. */
    public boolean hasSpace(int player, int length) {
        return queueOf(player).hasSpace(length);
    }

    /** Whether a command, a result or the forgetting of a seat is waiting for a bundle. */
    public boolean hasWaitingCommands() {
        for (int i = 0; i < listedCount; i++) {
            EventQueue queue = queueOf(listed[i]);
            for (int index = 0; index < queue.size(); index++) {
                EventType type = queue.get(index).type;
                if (type == EventType.COMMAND || type == EventType.END || type == EventType.FORGOTTEN) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Copies of the server's own commands that are waiting for a bundle, in order. */
    public List<byte[]> waitingServerCommands() {
        EventQueue queue = queueOf(Event.SERVER);
        List<byte[]> commands = new ArrayList<>();
        int offset = queue.payloadOffset();
        for (int index = 0; index < queue.size(); index++) {
            EventQueue.Entry event = queue.get(index);
            if (event.type == EventType.COMMAND) {
                commands.add(Arrays.copyOfRange(queue.payloads.byteArray(), offset, offset + event.length));
            }
            offset += event.length;
        }
        return commands;
    }

    /** Queues a held input, a command or a refusal, for which there is space. */
    public void input(int player, EventType type, long timeNs, long target, DirectBuffer payload, long nowNs) {
        long clampedNs = Math.max(nowNs - MAX_BACKDATE_NS, Math.min(timeNs, nowNs));
        long honoured = target > tick && target <= tick + maxTicksAhead ? target : NEXT_TICK;
        list(player).add(type, clampedNs, honoured, payload, type == EventType.REFUSED ? 0 : payload.capacity());
    }

    /** Queues what the server says about a player, or its own command, behind that sender's inputs. */
    public void event(int player, EventType type, DirectBuffer payload, int length, long nowNs) {
        list(player).add(type, nowNs, NEXT_TICK, payload, length);
    }

    /** Whether the next bundle takes a hash, and still has space for a pause, a change of rate and the last event. */
    public boolean hasSpaceForNotice() {
        return noticeBytes < NOTICE_BYTES / 2;
    }

    /** Puts an event of the engine's own at the end of the very next bundle. */
    public void notice(EventType type, DirectBuffer payload, int length) {
        notices.add(type, Long.MAX_VALUE, NEXT_TICK, payload, length);
        noticeBytes += EventWriter.eventBytes(type, Event.SERVER, length);
    }

    /**
     * Closes the next tick.
     *
     * @param closeNs the tick's scheduled close
     * @param into takes the bundle from offset 0, and has {@link Protocol#BUNDLE_BYTES}
     * @return the bundle's length
     */
    public int close(long closeNs, MutableDirectBuffer into) {
        tick++;
        choose(closeNs);
        int count = order.size();
        bundle.begin(into);
        for (int i = 0; i < count; i++) {
            encodeFirst(queueOf(order.player(i)), closeNs);
        }
        while (notices.size() > 0) {
            encodeFirst(notices, closeNs);
        }
        noticeBytes = 0;
        int kept = 0;
        for (int i = 0; i < listedCount; i++) {
            EventQueue queue = queueOf(listed[i]);
            queue.listed = queue.size() > 0;
            if (queue.listed) {
                listed[kept++] = queue.player;
            }
        }
        listedCount = kept;
        return bundle.finish();
    }

    /** An equal share keeps one sender's burst from crowding others out. */
    private void choose(long closeNs) {
        int shareBytes = EVENT_SPACE_BYTES / Math.max(1, listedCount);
        int bytes = 0;
        order.truncate(0);
        for (int i = 0; i < listedCount; i++) {
            bytes += lineUp(queueOf(listed[i]), shareBytes, closeNs);
        }
        order.sort();
        if (bytes > EVENT_SPACE_BYTES) {
            trim();
        }
    }

    /** Adds a sender's events that are due and within its budget, and returns their bytes. The first always is within. */
    private int lineUp(EventQueue queue, int shareBytes, long closeNs) {
        boolean player = queue.player != Event.SERVER;
        int payloadBytes = 0;
        int bytes = 0;
        int count = 0;
        while (count < queue.size()) {
            EventQueue.Entry event = queue.get(count);
            long ageNs = closeNs - event.timeNs;
            if (event.target > tick
                    || (ageNs < rules.inputDelayNs() && (ageNs < 0 || (player && isInput(event.type))))) {
                break;
            }
            int eventBytes = eventBytes(queue, count);
            payloadBytes += event.length;
            if (count > 0
                    && (bytes + eventBytes > shareBytes
                            || (player && isOverBudget(count + 1, payloadBytes) && isInput(event.type)))) {
                break;
            }
            order.add(queue.player, ageNs);
            bytes += eventBytes;
            count++;
        }
        return bytes;
    }

    private boolean isOverBudget(int inputs, int payloadBytes) {
        return inputs > rules.inputsPerTick() || payloadBytes > rules.bytesPerTick();
    }

    /** Many large first inputs can overfill a bundle. The oldest that fit stay in it. */
    private void trim() {
        for (int i = 0; i < listedCount; i++) {
            queueOf(listed[i]).fitted = 0;
        }
        int space = EVENT_SPACE_BYTES;
        int kept = 0;
        for (int i = 0; i < order.size(); i++) {
            EventQueue queue = queueOf(order.player(i));
            if (queue.fitted >= 0 && eventBytes(queue, queue.fitted) <= space) {
                space -= eventBytes(queue, queue.fitted++);
                order.move(i, kept++);
            } else {
                queue.fitted = -1;
            }
        }
        order.truncate(kept);
    }

    private static boolean isInput(EventType type) {
        return type == EventType.HELD || type == EventType.COMMAND || type == EventType.REFUSED;
    }

    private static int eventBytes(EventQueue queue, int index) {
        EventQueue.Entry event = queue.get(index);
        return EventWriter.eventBytes(event.type, queue.player, event.length);
    }

    private void encodeFirst(EventQueue queue, long closeNs) {
        EventQueue.Entry event = queue.get(0);
        int age = age(closeNs, event.timeNs);
        bundle.add(event.type, queue.player, age, queue.payloads, queue.payloadOffset(), event.length);
        queue.removeFirst();
    }

    private EventQueue list(int player) {
        EventQueue queue = queueOf(player);
        if (!queue.listed) {
            queue.listed = true;
            listed[listedCount++] = player;
        }
        return queue;
    }

    private EventQueue queueOf(int player) {
        EventQueue queue = queues[player + 1];
        if (queue == null) {
            queue = new EventQueue(player);
            queues[player + 1] = queue;
        }
        return queue;
    }
}
