package dev.tactus.internal.client.game;

import dev.tactus.game.Limits;
import dev.tactus.internal.client.shared.Subscription;
import dev.tactus.internal.client.shared.Welcome;
import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.replica.Roster;
import dev.tactus.internal.sequencer.Sequencer;
import dev.tactus.internal.stream.Outbound;
import dev.tactus.match.Client;
import dev.tactus.match.Outcome;
import java.util.Arrays;
import java.util.Optional;
import org.agrona.DirectBuffer;
import org.agrona.collections.LongArrayQueue;

/** Follows each held input and command from the game's call to its outcome. A {@code local} says which of the client's players. */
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

    private final InputWhereabouts whereabouts = new InputWhereabouts();
    private final HeldInput[] helds;
    private final InputQueue queue;
    private final Aim aim;

    private boolean flowing;
    private long lastId;

    PlayerInputs(InputQueue queue, Aim aim, int players) {
        helds = new HeldInput[players];
        Arrays.setAll(helds, local -> new HeldInput());
        this.queue = queue;
        this.aim = aim;
    }

    int queued() {
        int count = queue.unsettled();
        for (HeldInput held : helds) {
            count += held.deferredId > NO_ID ? 1 : 0;
        }
        return count;
    }

    /** Says whether inputs reach the server now. While they do not, changes of the held input replace each other. */
    void setFlowing(boolean value) {
        flowing = value;
    }

    long hold(int local, DirectBuffer buffer, int offset, int length, long serverNs) {
        buffer.boundsCheck(offset, length);
        HeldInput held = helds[local];
        if (held.matches(buffer, offset, length) || outcomes.size() >= MAX_UNREPORTED) {
            return Client.NOT_QUEUED;
        }
        settle(held.deferredId, Outcome.SUPERSEDED);
        held.bytes.putBytes(0, buffer, offset, length);
        held.length = length;
        held.timeNs = serverNs;
        held.deferredId = ++lastId;
        releaseDeferred(local);
        return lastId;
    }

    long send(int local, long target, DirectBuffer buffer, int offset, int length, long serverNs) {
        buffer.boundsCheck(offset, length);
        boolean deferred = helds[local].isDeferred();
        long reachable = aim.tickFor(serverNs);
        long wanted = target == Sequencer.NEXT_TICK ? reachable : target;
        if (!queue.hasSpace(
                local,
                deferred ? 2 : 1,
                length + (deferred ? helds[local].length : 0),
                wanted != Sequencer.NEXT_TICK)) {
            return Client.NOT_QUEUED;
        }
        if (deferred) {
            // What was held before a command must be in force when it is applied.
            addDeferred(local, reachable);
        }
        InputQueue.Entry entry =
                queue.add(local, ++lastId, EventType.COMMAND, serverNs, wanted, buffer, offset, length);
        entry.expectedTick = Math.max(wanted, reachable);
        return lastId;
    }

    /** How many inputs the server can have seen, and no stepped bundle has shown. */
    int unconfirmed() {
        return queue.isNumbered() ? queue.unsettled() : 0;
    }

    /** Opens the input stream of a subscription. */
    Outbound open(Subscription subscription) {
        doubtHeld();
        if (subscription.timeline().mayBeUndone()) {
            queue.keepHistory();
        }
        return queue.open(subscription.stream(), subscription.welcome());
    }

    long[] firstNumbers() {
        return queue.firstNumbers();
    }

    /** The server may not have what the players hold, as when it has emptied one's held input. */
    void doubtHeld() {
        for (HeldInput held : helds) {
            held.inDoubt = true;
        }
    }

    /** A bundle holds a player's input with this number. It is ignored if an earlier client in the seat sent it. */
    void onInput(int local, long number, boolean applied) {
        InputQueue.Entry input = queue.awaited(local);
        if (input != null && input.number == number) {
            settle(queue.settle(input), applied ? Outcome.APPLIED : Outcome.REFUSED);
        }
    }

    /** Settles the inputs whose bundles a snapshot skipped. It records only the last refusal, so earlier ones are unknown. */
    void onSnapshot(Roster roster, Welcome welcome) {
        for (int local = 0; local < helds.length; local++) {
            long refused = roster.lastRefused(welcome.player(local));
            long last = roster.lastInput(welcome.player(local));
            for (InputQueue.Entry input = queue.awaited(local);
                    input != null && input.number <= last;
                    input = queue.awaited(local)) {
                long number = input.number;
                settle(
                        queue.settle(input),
                        number > refused ? Outcome.APPLIED : number == refused ? Outcome.REFUSED : Outcome.UNKNOWN);
            }
        }
    }

    /** The client leaves a server to which it has opened its stream. */
    void onSent(Subscription to) {
        if (queue.isNumbered()) {
            whereabouts.onSent(to);
        }
    }

    /**
     * Goes on in the same match under another welcome, and queues again what its server lacks. Returns false if that is no
     * longer there.
     *
     * @param ifForgotten the outcome of the queued inputs if there is no telling which the server has
     */
    boolean move(Subscription from, Subscription to, Outcome ifForgotten) {
        if (!queue.isNumbered()) {
            return true;
        }
        whereabouts.onNumbered(from.welcome(), queue.bases());
        Optional<long[]> bases = whereabouts.basesAt(to);
        if (bases.isEmpty()) {
            restart(ifForgotten);
            return true;
        }
        queue.renumber(bases.get());
        return queue.rewind(to.welcome().lastInputs());
    }

    /** The seat or the match that the numbers belong to is gone. Inputs that never had one wait for the next. */
    void restart(Outcome outcome) {
        if (queue.isNumbered()) {
            abandonQueued(outcome);
            unnumber();
        }
    }

    /** Settles every input. The server may not have received them, so later ones are numbered from the server's count. */
    void abandon(Outcome outcome) {
        flowing = false;
        abandonQueued(outcome);
        unnumber();
        for (HeldInput held : helds) {
            settle(held.deferredId, outcome);
            held.deferredId = Client.NOT_QUEUED;
        }
    }

    /** Queues each held input that has been kept back, or that the server no longer has. Returns whether it did any. */
    boolean syncHeld(Roster roster, Welcome welcome, long serverNs) {
        boolean queued = false;
        for (int local = 0; local < helds.length; local++) {
            HeldInput held = helds[local];
            if (held.inDoubt && flowing && !queue.hasHeld(local)) {
                held.inDoubt = false;
                DirectBuffer onServer = roster.held(welcome.player(local));
                if (!held.matches(onServer, 0, onServer.capacity()) && !held.isDeferred()) {
                    held.deferredId = NO_ID;
                    held.timeNs = serverNs;
                }
            }
            queued |= releaseDeferred(local);
        }
        return queued;
    }

    void report(Reporter reporter) {
        while (!outcomes.isEmpty()) {
            long entry = outcomes.pollLong();
            reporter.onInput(entry >>> OUTCOME_BITS, OUTCOMES[(int) entry & ((1 << OUTCOME_BITS) - 1)]);
        }
    }

    private boolean releaseDeferred(int local) {
        HeldInput held = helds[local];
        if (!held.isDeferred() || !flowing || queue.unsettled() >= CONGESTED_INPUTS) {
            return false;
        }
        long target = aim.tickFor(held.timeNs);
        if (!queue.hasSpace(local, 1, held.length, target != Sequencer.NEXT_TICK)) {
            return false;
        }
        addDeferred(local, target);
        return true;
    }

    private void addDeferred(int local, long target) {
        HeldInput held = helds[local];
        queue.add(local, held.deferredId, EventType.HELD, held.timeNs, target, held.bytes, 0, held.length);
        held.deferredId = Client.NOT_QUEUED;
    }

    private void unnumber() {
        queue.unnumber();
        whereabouts.clear();
    }

    private void abandonQueued(Outcome outcome) {
        while (queue.size() > 0) {
            settle(queue.settle(queue.get(0)), outcome);
        }
    }

    private void settle(long id, Outcome outcome) {
        if (id > NO_ID) {
            outcomes.offerLong(id << OUTCOME_BITS | outcome.ordinal());
        }
    }
}
