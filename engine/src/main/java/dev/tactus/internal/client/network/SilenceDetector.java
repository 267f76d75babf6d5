package dev.tactus.internal.client.network;

import dev.tactus.internal.link.Link;
import dev.tactus.internal.wire.Protocol;

/**
 * Decides when the server has not answered for too long. A client that was frozen, as by a long garbage collection, sent
 * nothing that the server could answer. So the wait starts again after a freeze, but only once for each silence.
 */
final class SilenceDetector {
    /** A running client checks at least once between two keep-alives, so a longer gap is a freeze. */
    private static final long FREEZE_NS = 2 * Protocol.REPEAT_NS;

    private final Link link;
    private final long limitNs;
    private long checkedNs;
    private long resumedNs = Long.MIN_VALUE;

    SilenceDetector(Link link, long limitNs, long nowNs) {
        this.link = link;
        this.limitNs = limitNs;
        checkedNs = nowNs;
    }

    /** Must be called each time that the agent works. */
    boolean isTooLong(long nowNs) {
        boolean wasFrozen = nowNs - checkedNs > FREEZE_NS;
        checkedNs = nowNs;
        long sinceNs = nowNs - limitNs - link.path().roundTripNs();
        if (link.acknowledgedNs() >= sinceNs) {
            return false;
        }
        if (wasFrozen && resumedNs <= link.acknowledgedNs()) {
            resumedNs = nowNs;
        }
        return resumedNs < sinceNs;
    }
}
