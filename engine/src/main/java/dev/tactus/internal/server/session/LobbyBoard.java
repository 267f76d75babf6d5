package dev.tactus.internal.server.session;

import dev.tactus.internal.server.seat.Seat;
import dev.tactus.internal.wire.ChatLine;
import dev.tactus.internal.wire.Protocol;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a lobby shows its members: who is there, and the recent chat. Every change has a number, so that each connection
 * can be sent what it lacks at its own pace, and a member who changes often costs no more than one who changes once.
 */
final class LobbyBoard {
    /** A place in the list of members. It is free if it has no seat. */
    static final class Slot {
        final int index;

        @Nullable
        Seat seat;

        boolean connected;
        long version;

        Slot(int index) {
            this.index = index;
        }
    }

    private final List<Slot> slots = new ArrayList<>();
    private final Map<Seat, Slot> bySeat = new HashMap<>();
    private final Deque<ChatLine> lines = new ArrayDeque<>();
    private long version;
    private long round;
    private long nextLine;
    private boolean open;

    /** Rounds and lines count from a random number, so that a client cannot take a restarted server's for known ones. */
    LobbyBoard(long origin) {
        round = origin;
        nextLine = origin;
    }

    /** Goes on with an earlier server's lobby. Its lines are not repeated, so these count from a number of their own. */
    void succeed(long earlierRound, long firstLine) {
        round = earlierRound;
        nextLine = firstLine;
    }

    boolean isOpen() {
        return open;
    }

    /** Tells this lobby from the room's earlier ones. While it is closed, this is already the next one's. */
    long round() {
        return round;
    }

    long version() {
        return version;
    }

    long nextLine() {
        return nextLine;
    }

    void open() {
        open = true;
    }

    void close() {
        open = false;
        round++;
    }

    /** Lists a seat, or notes that its player has changed something. */
    void show(Seat seat) {
        Slot slot = bySeat.computeIfAbsent(seat, unlisted -> freeSlot());
        slot.seat = seat;
        slot.version = ++version;
    }

    void setConnected(Seat seat, boolean connected) {
        Slot slot = bySeat.get(seat);
        if (slot != null && slot.connected != connected) {
            slot.connected = connected;
            slot.version = ++version;
        }
    }

    void remove(Seat seat) {
        Slot slot = bySeat.remove(seat);
        if (slot != null) {
            slot.seat = null;
            slot.version = ++version;
        }
    }

    void say(int player, String name, String text) {
        lines.add(new ChatLine(nextLine++, player, name, text));
        if (lines.size() > Protocol.CHAT_HISTORY) {
            lines.remove();
        }
    }

    /** The slots that have changed after a version, oldest change first. */
    List<Slot> changedAfter(long known) {
        return slots.stream()
                .filter(slot -> slot.version > known)
                .sorted(Comparator.comparingLong(slot -> slot.version))
                .toList();
    }

    /** The lines from a number on, as far as they are kept. */
    List<ChatLine> linesFrom(long number) {
        return lines.stream().filter(line -> line.number() - number >= 0).toList();
    }

    private Slot freeSlot() {
        for (Slot slot : slots) {
            if (slot.seat == null) {
                return slot;
            }
        }
        slots.add(new Slot(slots.size()));
        return slots.get(slots.size() - 1);
    }
}
