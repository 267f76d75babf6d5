package dev.tactus.internal.sequencer;

import dev.tactus.game.Event;
import dev.tactus.internal.codec.BundleEncoder;
import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.wire.Protocol;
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
     * @param maxTicksAhead how far ahead a target tick is honoured
     */
    public record Rules(int maxSeats, int inputsPerTick, int bytesPerTick, long inputDelayNs, int maxTicksAhead) {}

    /** The target of an input that has none. */
    public static final long NEXT_TICK = 0;

    /** The most that a timestamp can lie before the input's arrival, and so the most that backdating gains. */
    public static final long MAX_BACKDATE_NS = 250_000_000;

    private static final int MAX_AGE = 0xFFFE;
    private static final int EVENT_BYTES =
            BundleEncoder.EventsEncoder.sbeBlockLength() + BundleEncoder.EventsEncoder.payloadHeaderLength();

    /** Notices have this much of each bundle to themselves. */
    private static final int NOTICE_BYTES = 2048;

    private static final int EVENT_ROOM =
            Protocol.BUNDLE_BYTES - BundleEncoder.EventsEncoder.HEADER_SIZE - NOTICE_BYTES;

    private final BundleEncoder bundle = new BundleEncoder();
    private final EventQueue notices = new EventQueue(Event.SERVER);
    private final Rules rules;
    private final @Nullable EventQueue[] queues;
    private final EventQueue[] listed;
    private final EventQueue[] order = new EventQueue[EVENT_ROOM / EVENT_BYTES];
    private final Merge merge;
    private int listedCount;
    private int noticeBytes;
    private long tick;

    /** A sequencer whose first bundle is the one after {@code tick}. */
    public Sequencer(Rules rules, long tick) {
        this.rules = rules;
        this.tick = tick;
        queues = new EventQueue[rules.maxSeats() + 1];
        listed = new EventQueue[rules.maxSeats() + 1];
        merge = new Merge(rules.maxSeats() + 1);
    }

    /** The last closed tick. */
    public long tick() {
        return tick;
    }

    /** Whether a sender's queue takes an input or a join with so much payload. */
    public boolean hasRoom(int player, int length) {
        return queueOf(player).hasRoom(length);
    }

    /** Queues a held input, a command or a refusal, for which there is room. */
    public void input(int player, EventType type, long timeNs, long target, DirectBuffer payload, long nowNs) {
        long clampedNs = Math.max(nowNs - MAX_BACKDATE_NS, Math.min(timeNs, nowNs));
        long honoured = target > tick && target <= tick + rules.maxTicksAhead() ? target : NEXT_TICK;
        list(player).add(type, clampedNs, honoured, payload, type == EventType.REFUSED ? 0 : payload.capacity());
    }

    /** Queues what the server says about a player, or its own command, behind that sender's inputs. */
    public void event(int player, EventType type, DirectBuffer payload, int length, long nowNs) {
        list(player).add(type, nowNs, NEXT_TICK, payload, length);
    }

    /** Whether the next bundle takes a hash, and still has room for a pause, a resumption and a closing. */
    public boolean hasRoomForNotice() {
        return noticeBytes < NOTICE_BYTES / 2;
    }

    /** Puts an event of the engine's own at the end of the very next bundle. */
    public void notice(EventType type, DirectBuffer payload, int length) {
        notices.add(type, Long.MAX_VALUE, NEXT_TICK, payload, length);
        noticeBytes += EVENT_BYTES + length;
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
        int count = choose(closeNs);
        BundleEncoder.EventsEncoder events = bundle.wrap(into, 0).eventsCount(count + notices.size());
        for (int i = 0; i < count; i++) {
            encodeFirst(order[i], closeNs, events);
        }
        while (notices.size() > 0) {
            encodeFirst(notices, closeNs, events);
        }
        noticeBytes = 0;
        int kept = 0;
        for (int i = 0; i < listedCount; i++) {
            EventQueue queue = listed[i];
            queue.listed = queue.size() > 0;
            if (queue.listed) {
                listed[kept++] = queue;
            }
        }
        listedCount = kept;
        return bundle.limit();
    }

    /** Lists in {@link #order} whose event comes when. An equal share keeps one sender's burst from crowding others out. */
    private int choose(long closeNs) {
        int shareBytes = EVENT_ROOM / Math.max(1, listedCount);
        merge.clear();
        for (int i = 0; i < listedCount; i++) {
            listed[i].chosen = 0;
            listed[i].chosenBytes = 0;
            offerNext(listed[i], shareBytes, closeNs);
        }
        int count = 0;
        int room = EVENT_ROOM;
        while (!merge.isEmpty()) {
            EventQueue queue = queueOf(merge.remove());
            int length = queue.length(queue.chosen);
            if (EVENT_BYTES + length <= room) {
                room -= EVENT_BYTES + length;
                order[count++] = queue;
                queue.chosen++;
                queue.chosenBytes += length;
                offerNext(queue, shareBytes, closeNs);
            }
        }
        return count;
    }

    private void offerNext(EventQueue queue, int shareBytes, long closeNs) {
        int next = queue.chosen;
        if (next == queue.size() || queue.target(next) > tick) {
            return;
        }
        boolean player = queue.player != Event.SERVER;
        if (next > 0) {
            int bytes = queue.chosenBytes + queue.length(next);
            boolean overBudget = player && (next >= rules.inputsPerTick() || bytes > rules.bytesPerTick());
            if (overBudget || bytes + (next + 1) * EVENT_BYTES > shareBytes) {
                return;
            }
        }
        long ageNs = closeNs - queue.timeNs(next);
        if (ageNs >= (player && isInput(queue.type(next)) ? rules.inputDelayNs() : 0)) {
            merge.add(queue.player, ageNs);
        }
    }

    private static boolean isInput(EventType type) {
        return type == EventType.HELD || type == EventType.COMMAND || type == EventType.REFUSED;
    }

    private static void encodeFirst(EventQueue queue, long closeNs, BundleEncoder.EventsEncoder events) {
        long ageNs = closeNs - Math.min(closeNs, queue.timeNs(0));
        events.next()
                .type(queue.type(0))
                .player((short) queue.player)
                .age((int) Math.min(MAX_AGE, ageNs / Protocol.AGE_UNIT_NS))
                .putPayload(queue.payloads, queue.payloadOffset(), queue.length(0));
        queue.removeFirst();
    }

    private EventQueue list(int player) {
        EventQueue queue = queueOf(player);
        if (!queue.listed) {
            queue.listed = true;
            listed[listedCount++] = queue;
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
