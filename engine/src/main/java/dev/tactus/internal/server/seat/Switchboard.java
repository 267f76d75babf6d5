package dev.tactus.internal.server.seat;

import dev.tactus.internal.server.schedule.Agenda;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The open channels of all rooms, kept so that the network thread never has to search them. */
public final class Switchboard {
    /** Every channel that is open, by when it is next served. */
    final Agenda<Visitor> visitors = new Agenda<>();

    /** The large snapshots under way, by the first half of their tickets. */
    final Long2ObjectHashMap<Transfer> transfers = new Long2ObjectHashMap<>();

    private boolean shut;

    /** Gives a turn to each visitor that is due. */
    public void serve(long nowNs) {
        for (Visitor visitor = visitors.due(nowNs); visitor != null; visitor = visitors.due(nowNs)) {
            visitor.serve(nowNs);
        }
    }

    public long nextNs() {
        return visitors.nextNs();
    }

    public boolean isEmpty() {
        return visitors.size() == 0;
    }

    /** The transfer that a ticket lets a channel attach to. */
    public @Nullable Transfer transfer(long ticketHigh, long ticketLow) {
        Transfer named = transfers.get(ticketHigh);
        return named != null && named.accepts(ticketHigh, ticketLow) ? named : null;
    }

    /** Whether the server is shutting down, and so lets nobody in. */
    public boolean isShut() {
        return shut;
    }

    public void shut() {
        shut = true;
    }

    public void wakeAll() {
        visitors.all().forEach(Visitor::wake);
    }

    /** Releases every channel without a goodbye. */
    public void closeAll() {
        visitors.all().forEach(visitor -> visitor.onClosed(0));
    }
}
