package dev.tactus.internal.server.takeover;

import dev.tactus.internal.replica.Roster;
import java.util.List;

/**
 * What a room knows that no bundle says: who holds which seat, and what its host and its lobby have asked for.
 *
 * @param bans the keys that the host has banned, for a successor that has no other way to learn them
 */
public record Membership(Terms terms, List<SeatImage> seats, List<String> bans) {
    /**
     * The part that belongs to no seat.
     *
     * @param waiting whether the match has yet to close its first tick
     * @param beginRequested whether it is to begin all the same, whoever is there or ready
     * @param paused whether the host has asked for a pause
     * @param tickRate the rate that the host has asked for
     * @param tenures the highest tenure so far
     */
    public record Terms(
            boolean waiting,
            boolean beginRequested,
            boolean paused,
            int tickRate,
            boolean keepsAbsent,
            long lobbyRound,
            long tenures) {}

    /** With further tenures counted from at least this number. */
    public Membership withTenuresFrom(long first) {
        Terms raised = new Terms(
                terms.waiting,
                terms.beginRequested,
                terms.paused,
                terms.tickRate,
                terms.keepsAbsent,
                terms.lobbyRound,
                Math.max(terms.tenures, first));
        return new Membership(raised, seats, bans);
    }

    /** For a successor whose state has this roster, and need not be of the tick at which the members were described. */
    public Membership against(Roster roster) {
        return new Membership(
                terms, seats.stream().map(seat -> seat.against(roster)).toList(), bans);
    }

    public Membership withBans(List<String> keys) {
        return new Membership(terms, seats, keys);
    }
}
