package dev.tactus.internal.server.takeover;

import dev.tactus.internal.file.MatchHeader;
import dev.tactus.internal.wire.MalformedException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * All that a server needs to go on with another's room. The arrays are not copied.
 *
 * @param header has the match's terms as its clients were given them
 * @param snapshot the state after some tick, as {@code Replica.saveSnapshot} writes it
 * @param snapshotPosition the position of the bundle after that tick
 * @param firstPosition the position of the first byte of {@code bundles}, which is not after the snapshot's
 * @param bundles the bundle stream up to the end of the last tick. The part before the snapshot lets clients that are
 *     behind resume
 * @param reportedTick the last tick that the earlier host's listener has heard of. This one's hears of the later ones
 * @param isExact whether the members are those of the last bundle, and every welcomed client is among them
 * @param hostCommands the commands of the earlier host that were waiting for a tick
 */
@SuppressWarnings("ArrayRecordComponent") // These are never compared.
public record Takeover(
        String room,
        Succession succession,
        MatchHeader header,
        byte[] snapshot,
        long snapshotPosition,
        long firstPosition,
        byte[] bundles,
        long reportedTick,
        Membership members,
        boolean isExact,
        List<byte[]> hostCommands) {
    /** Throws {@link MalformedException} unless the parts fit together. */
    public Takeover {
        MalformedException.require(
                firstPosition >= 0
                        && firstPosition <= snapshotPosition
                        && snapshotPosition - firstPosition <= bundles.length,
                "a snapshot outside its log");
        Set<String> keys = new HashSet<>();
        for (SeatImage seat : members.seats()) {
            MalformedException.require(seat.player() < header.terms().maxSeats(), "a seat out of range");
            MalformedException.require(
                    keys.add(seat.key())
                            && (seat.player() < 0
                                    || seat.fingerprint().isEmpty()
                                    || keys.add(seat.fingerprint() + seat.local())),
                    "a seat that is listed twice");
        }
    }

    /** A takeover whose members may be out of date, and which has no commands of the earlier host. */
    public Takeover(
            String room,
            Succession succession,
            MatchHeader header,
            byte[] snapshot,
            long snapshotPosition,
            long firstPosition,
            byte[] bundles,
            long reportedTick,
            Membership members) {
        this(
                room,
                succession,
                header,
                snapshot,
                snapshotPosition,
                firstPosition,
                bundles,
                reportedTick,
                members,
                false,
                List.of());
    }
}
