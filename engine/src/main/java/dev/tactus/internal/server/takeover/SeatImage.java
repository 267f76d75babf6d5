package dev.tactus.internal.server.takeover;

import dev.tactus.internal.replica.Roster;
import dev.tactus.internal.server.connection.Refusal;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A seat as a successor must know it.
 *
 * @param player its index, or -1 for a spectator
 * @param order its place among the seats of its client
 * @param fingerprint that of its client's key, or empty for a seat from a file that has no keys
 * @param inputBase the last input number that was used before this tenure
 * @param firstInputBase the input base of this holder's first tenure in the match, or -1 if there has been none. Every
 *     earlier holder of the index has a lower last input
 * @param lastHeardNs orders the absent seats, and means nothing else on another server
 * @param replacesAnother whether the bundles so far still have an earlier holder under this index
 * @param dismissal why its last client was sent away, if it was
 */
public record SeatImage(
        int player,
        int order,
        String fingerprint,
        String local,
        boolean throwaway,
        String name,
        DirectBuffer joinData,
        long instance,
        long tenure,
        long inputBase,
        long firstInputBase,
        boolean occupied,
        boolean ready,
        boolean inWorld,
        long lastHeardNs,
        boolean replacesAnother,
        @Nullable Refusal dismissal) {
    /** This seat as it stands to a state that may be older or newer than the image. */
    SeatImage against(Roster roster) {
        boolean hasEarlierHolder = roster.isKnown(player) && roster.lastInput(player) < firstInputBase;
        return new SeatImage(
                player,
                order,
                fingerprint,
                local,
                throwaway,
                name,
                joinData,
                instance,
                tenure,
                inputBase,
                firstInputBase,
                occupied,
                ready,
                inWorld,
                lastHeardNs,
                hasEarlierHolder,
                dismissal);
    }

    /** What no other seat of the room has at the same time. */
    public String key() {
        return player < 0 ? "key " + fingerprint : "index " + player;
    }
}
