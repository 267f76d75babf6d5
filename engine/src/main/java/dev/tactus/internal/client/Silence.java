package dev.tactus.internal.client;

import dev.tactus.internal.link.Link;
import dev.tactus.internal.wire.Protocol;

/**
 * Decides when the server has not answered for too long. A client that was frozen, as by a long collection, has asked
 * nothing meanwhile, so it starts the wait again. It does so once in a silence.
 */
final class Silence {
    /** A client that runs looks at least once between two keep-alives. */
    private static final long FREEZE_NS = 2 * Protocol.REPEAT_NS;

    private final Link link;
    private final long limitNs;
    private long lookedNs;
    private long thawedNs = Long.MIN_VALUE;

    Silence(Link link, long limitNs, long nowNs) {
        this.link = link;
        this.limitNs = limitNs;
        lookedNs = nowNs;
    }

    /** Called in each turn of the client's. */
    boolean isTooLong(long nowNs) {
        boolean wasFrozen = nowNs - lookedNs > FREEZE_NS;
        lookedNs = nowNs;
        long sinceNs = nowNs - limitNs - link.path().roundTripNs();
        if (link.acknowledgedNs() >= sinceNs) {
            return false;
        }
        if (wasFrozen && thawedNs <= link.acknowledgedNs()) {
            thawedNs = nowNs;
        }
        return thawedNs < sinceNs;
    }
}
