package dev.tactus.internal.server;

import org.agrona.collections.Long2ObjectHashMap;

/** What the network thread keeps for all rooms together, so that it never has to search them. */
final class Desk {
    /** Every channel that is open, by when it is next served. */
    final Agenda<Visitor> visitors = new Agenda<>();

    /** The rooms that are ticking, by their next close. */
    final Agenda<RoomCycle> ticks = new Agenda<>();

    /** Every open room, by when it is next looked after. */
    final Agenda<RoomCycle> chores = new Agenda<>();

    final Stagger stagger = new Stagger();

    /** The large snapshots under way, by the first half of their tickets. */
    final Long2ObjectHashMap<Transfer> transfers = new Long2ObjectHashMap<>();
}
