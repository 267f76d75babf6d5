package dev.tactus.internal.server.match;

import dev.tactus.game.Limits;
import dev.tactus.game.Reason;
import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.codec.JoinedDecoder;
import dev.tactus.internal.codec.JoinedEncoder;
import dev.tactus.internal.codec.LeftEncoder;
import dev.tactus.internal.replica.Roster;
import dev.tactus.internal.sequencer.Sequencer;
import dev.tactus.internal.server.log.BundleLog;
import dev.tactus.internal.server.log.SeatAssignment;
import dev.tactus.internal.wire.EventReader;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Reasons;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Queues all events about players, and lets through only those that make sense. For that it keeps what the match will
 * know of each player once the queued events are in bundles.
 */
public final class PlayerEvents {
    private static final int JOINED_BYTES = Limits.JOIN_DATA_BYTES + Limits.NAME_BYTES + 16;

    private final UnsafeBuffer draft = new UnsafeBuffer(new byte[JOINED_BYTES]);
    private final EventReader bundle = new EventReader();

    /** The keys of the joins that are queued, in order. */
    private final List<SeatAssignment> joining = new ArrayList<>();

    private final Sequencer sequencer;
    private final boolean[] known;
    private final boolean[] present;
    private final boolean[] holding;
    private final boolean[] connected;

    /** The players who are present, or whose join waits for space in their queue. */
    private final BitSet ready;

    /**
     * The number of each seat's last input. It keeps counting when the seat passes to another player, so nobody
     * mistakes an old input for their own. It skips one then, so a successor can tell which of the two its state has.
     */
    private final long[] lastInputs;

    /** The seats whose {@code FORGOTTEN} is queued, once for each. */
    private final List<Integer> forgetting = new ArrayList<>();

    private long forgotten;
    private boolean holdsJoins;

    PlayerEvents(Sequencer sequencer, Roster roster, int maxSeats, long firstInput, boolean holdsJoins) {
        this.holdsJoins = holdsJoins;
        this.sequencer = sequencer;
        known = new boolean[maxSeats];
        present = new boolean[maxSeats];
        holding = new boolean[maxSeats];
        connected = new boolean[maxSeats];
        ready = new BitSet(maxSeats);
        lastInputs = new long[maxSeats];
        for (int player = 0; player < maxSeats; player++) {
            known[player] = roster.isKnown(player);
            present[player] = roster.isPresent(player);
            connected[player] = roster.isConnected(player);
            holding[player] = roster.held(player).capacity() > 0;
            ready.set(player, present[player]);
            lastInputs[player] = known[player] ? roster.lastInput(player) : firstInput;
        }
    }

    /** Whether nobody can join yet, and so send no input, since the players are in a lobby where they may still change. */
    public boolean holdsJoins() {
        return holdsJoins;
    }

    /** Whether the match remembers a player in this seat. */
    public boolean isKnown(int player) {
        return known[player];
    }

    /** The number of the last input that was taken from this seat. */
    public long lastInput(int player) {
        return lastInputs[player];
    }

    /** Whether a player's queue takes an input with {@code length} bytes of payload. */
    public boolean hasSpace(int player, int length) {
        return sequencer.hasSpace(player, length);
    }

    /** Makes sure that a player is present, or returns false if joins are held or their queue is too full for now. */
    public boolean join(SeatAssignment seat, String name, DirectBuffer joinData, long nowNs) {
        int player = seat.player();
        ready.set(player);
        if (!present[player] && !holdsJoins && sequencer.hasSpace(player, JOINED_BYTES)) {
            JoinedEncoder joined = new JoinedEncoder()
                    .wrap(draft, 0)
                    .lastInput(lastInputs[player])
                    .name(name)
                    .putJoinData(joinData, 0, joinData.capacity());
            sequencer.event(player, EventType.JOINED, draft, joined.limit(), nowNs);
            joining.add(seat);
            known[player] = true;
            present[player] = true;
            connected[player] = true;
        }
        return present[player];
    }

    /** Queues a present player's next input, for which there is space. */
    public void input(int player, EventType type, long timeNs, long target, DirectBuffer payload, long nowNs) {
        sequencer.input(player, type, timeNs, target, payload, nowNs);
        lastInputs[player]++;
        if (type == EventType.HELD) {
            holding[player] = payload.capacity() > 0;
        }
    }

    /** Empties a player's held input. */
    public void clear(int player, long nowNs) {
        if (holding[player]) {
            holding[player] = false;
            sequencer.event(player, EventType.CLEARED, draft, 0, nowNs);
        }
    }

    /** Says whether a present player's link is up. A change that finds their queue full is left for a later call. */
    public void setConnected(int player, boolean value, long nowNs) {
        if (connected[player] != value && present[player] && sequencer.hasSpace(player, 0)) {
            connected[player] = value;
            sequencer.event(player, value ? EventType.RECONNECTED : EventType.DISCONNECTED, draft, 0, nowNs);
        }
    }

    /** Has a player leave, if they are present. */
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

    /** Has everybody leave who was present in a loaded world, since nobody is connected yet. */
    public void leaveAll() {
        for (int player = 0; player < present.length; player++) {
            leave(player, Reason.SERVER_CLOSED, 0);
        }
    }

    /** Gives up the seat of an absent player. */
    public void forget(int player, long nowNs) {
        if (known[player]) {
            known[player] = false;
            lastInputs[player]++;
            forgetting.add(player);
            sequencer.event(player, EventType.FORGOTTEN, draft, 0, nowNs);
        }
    }

    /** Whether the bundles so far still have a player in this seat who has been forgotten since. */
    public boolean isForgetting(int player) {
        return forgetting.contains(player);
    }

    /** Has an absent player's input numbers go on after at least this one. */
    public void skipInputs(int player, long lastInput) {
        lastInputs[player] = Math.max(lastInputs[player], lastInput);
    }

    /** How many {@code FORGOTTEN} events have entered bundles. */
    long forgottenCount() {
        return forgotten;
    }

    /** Takes note of a player's event in a bundle that another server has closed. */
    void adopt(EventReader event) {
        int player = event.player();
        MalformedException.require(player >= 0 && player < known.length, "a seat out of range");
        switch (event.type()) {
            case HELD, COMMAND, REFUSED -> {
                lastInputs[player]++;
                holding[player] =
                        event.type() == EventType.HELD ? event.payload().capacity() > 0 : holding[player];
            }
            case CLEARED -> holding[player] = false;
            case DISCONNECTED, RECONNECTED -> connected[player] = event.type() == EventType.RECONNECTED;
            case JOINED -> {
                lastInputs[player] = new JoinedDecoder()
                        .wrap(event.payload(), 0, JoinedDecoder.BLOCK_LENGTH, JoinedDecoder.SCHEMA_VERSION)
                        .lastInput();
                known[player] = true;
                present[player] = true;
                connected[player] = true;
            }
            case LEFT -> {
                present[player] = false;
                holding[player] = false;
            }
            case FORGOTTEN -> {
                known[player] = false;
                lastInputs[player]++;
            }
            default -> throw new MalformedException("an unknown event");
        }
        ready.set(player, present[player]);
    }

    void releaseJoins() {
        holdsJoins = false;
    }

    int readyCount() {
        return ready.cardinality();
    }

    /** Appends the key of each player who joins in a bundle, and notes who is forgotten in it. */
    void appendAssignments(DirectBuffer bytes, int length, BundleLog log) {
        if (joining.isEmpty() && forgetting.isEmpty()) {
            return;
        }
        bundle.begin(new UnsafeBuffer(bytes, 0, length));
        while (bundle.next()) {
            if (bundle.type() == EventType.JOINED) {
                int index = 0;
                while (joining.get(index).player() != bundle.player()) {
                    index++;
                }
                log.append(joining.remove(index));
            } else if (bundle.type() == EventType.FORGOTTEN) {
                forgetting.remove(Integer.valueOf(bundle.player()));
                forgotten++;
            }
        }
    }
}
