package dev.tactus.internal.server.match;

import dev.tactus.game.Limits;
import dev.tactus.game.Reason;
import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.codec.JoinedEncoder;
import dev.tactus.internal.codec.LeftEncoder;
import dev.tactus.internal.replica.Roster;
import dev.tactus.internal.sequencer.Sequencer;
import dev.tactus.internal.wire.Reasons;
import java.util.Arrays;
import java.util.BitSet;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * What one match will know of each player index once the queued events are in bundles. All events about players pass
 * through here, so only those that make sense are sequenced.
 */
public final class Presence {
    private static final int JOINED_BYTES = Limits.JOIN_DATA_BYTES + Limits.NAME_BYTES + 16;

    private final UnsafeBuffer draft = new UnsafeBuffer(new byte[JOINED_BYTES]);
    private final Sequencer sequencer;
    private final boolean[] known;
    private final boolean[] present;
    private final boolean[] holding;

    /** Those who are in the match, or ready to be once ticks have made room in their queue. */
    private final BitSet ready;

    /** Numbers run on when an index passes to another player, so nobody mistakes an old input for their own. */
    private final long[] lastInputs;

    private final Chronicle chronicle;

    Presence(Sequencer sequencer, Chronicle chronicle, int maxSeats, long firstInput) {
        this.chronicle = chronicle;
        this.sequencer = sequencer;
        known = new boolean[maxSeats];
        present = new boolean[maxSeats];
        holding = new boolean[maxSeats];
        ready = new BitSet(maxSeats);
        lastInputs = new long[maxSeats];
        Arrays.fill(lastInputs, firstInput);
    }

    /** Takes over the seats of a loaded world. Nobody is connected yet, so all who were present leave. */
    void restore(Roster roster) {
        for (int player = 0; player < known.length; player++) {
            if (roster.isKnown(player)) {
                known[player] = true;
                lastInputs[player] = roster.lastInput(player);
                present[player] = roster.isPresent(player);
                leave(player, Reason.SERVER_CLOSED, 0);
            }
        }
    }

    int readyCount() {
        return ready.cardinality();
    }

    public long lastInput(int player) {
        return lastInputs[player];
    }

    public boolean hasRoom(int player, int length) {
        return sequencer.hasRoom(player, length);
    }

    /** Makes sure that a player is present, or returns false if their queue is too full for now. */
    public boolean join(int player, String name, byte[] joinData, String fingerprint, long nowNs) {
        ready.set(player);
        if (!present[player] && sequencer.hasRoom(player, JOINED_BYTES)) {
            JoinedEncoder joined = new JoinedEncoder()
                    .wrap(draft, 0)
                    .lastInput(lastInputs[player])
                    .name(name)
                    .putJoinData(joinData, 0, joinData.length);
            sequencer.event(player, EventType.JOINED, draft, joined.limit(), nowNs);
            chronicle.expect(player, fingerprint);
            known[player] = true;
            present[player] = true;
        }
        return present[player];
    }

    public void input(int player, EventType type, long timeNs, long target, DirectBuffer payload, long nowNs) {
        sequencer.input(player, type, timeNs, target, payload, nowNs);
        lastInputs[player]++;
        if (type == EventType.HELD) {
            holding[player] = payload.capacity() > 0;
        }
    }

    public void clear(int player, long nowNs) {
        if (holding[player]) {
            holding[player] = false;
            sequencer.event(player, EventType.CLEARED, draft, 0, nowNs);
        }
    }

    public void leave(int player, Reason reason, long nowNs) {
        ready.clear(player);
        if (present[player]) {
            present[player] = false;
            holding[player] = false;
            int length = new LeftEncoder()
                    .wrap(draft, 0)
                    .reason(Reasons.encode(reason))
                    .limit();
            sequencer.event(player, EventType.LEFT, draft, length, nowNs);
        }
    }

    public void forget(int player, long nowNs) {
        if (known[player]) {
            known[player] = false;
            sequencer.event(player, EventType.FORGOTTEN, draft, 0, nowNs);
        }
    }
}
