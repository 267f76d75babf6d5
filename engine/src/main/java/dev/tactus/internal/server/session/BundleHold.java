package dev.tactus.internal.server.session;

import dev.tactus.internal.server.match.MatchCore;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a client that may take the room over from getting the inputs of a seat before it has heard whose seat that is.
 * Bundles and the list of members travel in separate streams. If the bundles ran ahead and the host then died, the
 * successor would have a player's commands and character, and would treat that player as a stranger.
 *
 * <p>The list is sent when a newcomer is admitted, and the newcomer's inputs wait a little for its acknowledgement. So
 * normally nothing is held. Otherwise only this client waits.
 */
final class BundleHold {

    /** The longest that a newcomer waits for a successor, so that a join interrupts nobody who is playing. */
    static final long NEWCOMER_WAIT_NS = 500_000_000;

    /** For each version of the members that the client lacks, where the inputs of that version's newcomer begin. */
    private final NavigableMap<Long, Long> positions = new TreeMap<>();

    private @Nullable MatchCore match;
    private long knownVersion = Long.MAX_VALUE;
    private long position = Long.MAX_VALUE;

    boolean lacks(long version) {
        return knownVersion < version;
    }

    /** The position in a match's log up to which the client may be sent bundles or a snapshot. */
    long position(MatchCore of) {
        return of == match ? position : Long.MAX_VALUE;
    }

    /** The match's later bundles may have inputs of a client that is among the members since this version. */
    void onInputsBegin(MatchCore current, long version) {
        if (current != match) {
            match = current;
            positions.clear();
        }
        positions.putIfAbsent(version, current.log().commitPosition());
        setKnownVersion(knownVersion);
    }

    /** As {@link ClientSession#setKnownVersion}. */
    void setKnownVersion(long version) {
        knownVersion = version;
        positions.headMap(version, true).clear();
        position = positions.values().stream().min(Long::compare).orElse(Long.MAX_VALUE);
    }
}
