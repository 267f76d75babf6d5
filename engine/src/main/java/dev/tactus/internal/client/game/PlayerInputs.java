package dev.tactus.internal.client.game;

import dev.tactus.game.Limits;
import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.replica.Roster;
import dev.tactus.internal.sequencer.Sequencer;
import dev.tactus.internal.stream.Outbound;
import dev.tactus.match.Client;
import dev.tactus.match.Outcome;
import org.agrona.DirectBuffer;
import org.agrona.collections.LongArrayQueue;
import org.agrona.concurrent.UnsafeBuffer;

/** Follows each held input and command from the game's call to its outcome. */
final class PlayerInputs {
    /** Takes outcomes. */
    interface Reporter {
        void onInput(long id, Outcome outcome);
    }

    /** Picks the tick for an input with a timestamp, or {@link Sequencer#NEXT_TICK}. */
    interface Aim {
        long tickFor(long serverNs);
    }

    /** With this many inputs unanswered the link counts as congested, and only the newest held input is kept. */
    private static final int CONGESTED_INPUTS = 256;

    /** Outcomes wait for the next poll. A game that submits without polling is told that the queue is full. */
    private static final int MAX_UNREPORTED = 65_536;

    /** In place of an id, for a held input that the client sends again by itself. No outcome is reported for it. */
    static final long NO_ID = 0;

    private static final Outcome[] OUTCOMES = Outcome.values();
    private static final int OUTCOME_BITS = 2;

    private final LongArrayQueue outcomes = new LongArrayQueue(Limits.QUEUED_INPUTS, -1);

    private final UnsafeBuffer held = new UnsafeBuffer(new byte[Limits.HELD_BYTES]);
    private final InputQueue queue;
    private final Aim aim;
    private int heldLength;
    private long heldNs;
    private long deferredId = Client.NOT_QUEUED;
    private boolean heldInDoubt;
    private boolean flowing;
    private long lastId;

    PlayerInputs(InputQueue queue, Aim aim) {
        this.queue = queue;
        this.aim = aim;
    }

    int queued() {
        return queue.size() + (deferredId > NO_ID ? 1 : 0);
    }

    /** Says whether inputs reach the server now. While they do not, changes of the held input replace each other. */
    void setFlowing(boolean value) {
        flowing = value;
    }

    long hold(DirectBuffer buffer, int offset, int length, long serverNs) {
        buffer.boundsCheck(offset, length);
        if (isHeld(buffer, offset, length) || outcomes.size() >= MAX_UNREPORTED) {
            return Client.NOT_QUEUED;
        }
        settle(deferredId, Outcome.SUPERSEDED);
        held.putBytes(0, buffer, offset, length);
        heldLength = length;
        heldNs = serverNs;
        deferredId = ++lastId;
        releaseDeferred();
        return lastId;
    }

    long send(long target, DirectBuffer buffer, int offset, int length, long serverNs) {
        buffer.boundsCheck(offset, length);
        boolean deferred = deferredId != Client.NOT_QUEUED;
        long reachable = aim.tickFor(serverNs);
        long wanted = target == Sequencer.NEXT_TICK ? reachable : target;
        if (!queue.hasSpace(deferred ? 2 : 1, length + (deferred ? heldLength : 0), wanted != Sequencer.NEXT_TICK)) {
            return Client.NOT_QUEUED;
        }
        if (deferred) {
            // What was held before a command must be in force when it is applied.
            addDeferred(reachable);
        }
        InputQueue.Entry entry = queue.add(++lastId, EventType.COMMAND, serverNs, wanted, buffer, offset, length);
        entry.expectedTick = Math.max(wanted, reachable);
        return lastId;
    }

    /** Opens the input stream of a subscription. */
    Outbound open(int stream, long lastInput) {
        heldInDoubt = true;
        return queue.open(stream, lastInput);
    }

    long firstNumber() {
        return queue.firstNumber();
    }

    /** The server emptied the held input. */
    void onCleared() {
        heldInDoubt = true;
    }

    /** A bundle holds this seat's input with this number. It is ignored if an earlier client in the seat sent it. */
    void onInput(long number, boolean applied) {
        if (queue.isNumbered() && queue.size() > 0 && number == queue.firstNumber()) {
            settle(queue.remove(), applied ? Outcome.APPLIED : Outcome.REFUSED);
        }
    }

    /**
     * Settles the inputs whose bundles a snapshot skipped. It records only the last refusal, so earlier ones are
     * unknown.
     */
    void onSnapshot(Roster roster, int player) {
        long refused = roster.lastRefused(player);
        while (queue.isNumbered() && queue.size() > 0 && queue.firstNumber() <= roster.lastInput(player)) {
            long number = queue.firstNumber();
            settle(
                    queue.remove(),
                    number > refused ? Outcome.APPLIED : number == refused ? Outcome.REFUSED : Outcome.UNKNOWN);
        }
    }

    /** The seat or the match that the numbers belong to is gone. Inputs that never had one wait for the next. */
    void restart(Outcome outcome) {
        if (queue.isNumbered()) {
            abandonQueued(outcome);
            queue.unnumber();
        }
    }

    /** Settles every input. The server may not have received them, so later ones are numbered from the server's count. */
    void abandon(Outcome outcome) {
        flowing = false;
        abandonQueued(outcome);
        queue.unnumber();
        settle(deferredId, outcome);
        deferredId = Client.NOT_QUEUED;
    }

    /** Queues the held input if it has been kept back, or if the server no longer has it. Returns whether it did. */
    boolean syncHeld(DirectBuffer heldOnServer, long serverNs) {
        if (heldInDoubt && flowing && !queue.hasHeld()) {
            heldInDoubt = false;
            if (!isHeld(heldOnServer, 0, heldOnServer.capacity()) && deferredId == Client.NOT_QUEUED) {
                deferredId = NO_ID;
                heldNs = serverNs;
            }
        }
        return releaseDeferred();
    }

    void report(Reporter reporter) {
        while (!outcomes.isEmpty()) {
            long entry = outcomes.pollLong();
            reporter.onInput(entry >>> OUTCOME_BITS, OUTCOMES[(int) entry & ((1 << OUTCOME_BITS) - 1)]);
        }
    }

    private boolean isHeld(DirectBuffer buffer, int offset, int length) {
        boolean same = length == heldLength;
        for (int i = 0; same && i < length; i++) {
            same = buffer.getByte(offset + i) == held.getByte(i);
        }
        return same;
    }

    private boolean releaseDeferred() {
        if (deferredId == Client.NOT_QUEUED || !flowing || queue.size() >= CONGESTED_INPUTS) {
            return false;
        }
        long target = aim.tickFor(heldNs);
        if (!queue.hasSpace(1, heldLength, target != Sequencer.NEXT_TICK)) {
            return false;
        }
        addDeferred(target);
        return true;
    }

    private void addDeferred(long target) {
        queue.add(deferredId, EventType.HELD, heldNs, target, held, 0, heldLength);
        deferredId = Client.NOT_QUEUED;
    }

    private void abandonQueued(Outcome outcome) {
        while (queue.size() > 0) {
            settle(queue.remove(), outcome);
        }
    }

    private void settle(long id, Outcome outcome) {
        if (id > NO_ID) {
            outcomes.offerLong(id << OUTCOME_BITS | outcome.ordinal());
        }
    }
}
