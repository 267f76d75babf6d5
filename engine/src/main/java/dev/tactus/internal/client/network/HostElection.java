package dev.tactus.internal.client.network;

import dev.tactus.internal.path.RelayDriver;
import dev.tactus.internal.platform.Platform;
import dev.tactus.internal.relay.HostRegistration;
import dev.tactus.internal.relay.RelayEnd;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.internal.wire.Successors;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decides when this client takes its host's place. The successors try in the host's order, a little apart. If the match
 * has an invite, the relay has the last word. If not, a client that hears of no server for long enough goes ahead, and
 * a {@link SplitProbe} finds out later if that was wrong.
 *
 * <p>The first successor acts when the host says goodbye or {@code timeout.reconnect} has passed, and each further one as
 * much later again, but at least a second.
 */
final class HostElection {
    /** After so many turns without a word from the host, this client's state is too old for the others to go back to. */
    private static final int WINDOW_TURNS = Successors.MAX_ENTRIES + 2;

    /** Without a relay, the time that the host has to answer a new dial. */
    private static final long REDIAL_NS = 600_000_000;

    /**
     * A host that was heard this shortly before the link was given up was alive, and only the way to it had failed. It
     * gets longer to answer, but not for ever, since this client would not hear it go.
     */
    private static final long ALIVE_NS = 250_000_000;

    private static final long MIN_TURN_NS = 1_000_000_000;
    private static final long NEVER = Long.MAX_VALUE;

    private final Platform platform;
    private final Candidacy candidacy;

    /** The time that each successor has to get its server running before the next one tries. */
    private final long turnNs;

    private @Nullable RelayDriver<HostRegistration> claim;
    private long dueNs = NEVER;
    private long lastChanceNs;
    private long retryNs;

    HostElection(Platform platform, Candidacy candidacy, long turnNs) {
        this.turnNs = Math.max(MIN_TURN_NS, turnNs);
        this.platform = platform;
        this.candidacy = candidacy;
    }

    /** The host has quit, or has not been heard since the given time. */
    void begin(Successors successors, boolean hasQuit, long heardNs, long nowNs) {
        int rank = successors.rankOf(candidacy.serverKey());
        if (rank >= 0 && candidacy.isEquipped(successors)) {
            long redialNs = nowNs - heardNs < ALIVE_NS ? windowNs() / 2 : REDIAL_NS;
            dueNs = nowNs + rank * turnNs + (hasQuit || candidacy.grant() != null ? 0 : redialNs);
            retryNs = hasQuit && rank == 0 ? Protocol.REPEAT_NS : turnNs;
            lastChanceNs = heardNs + windowNs();
        }
    }

    long turnNs() {
        return turnNs;
    }

    /** For how long after the host's last word a successor may still act. */
    long windowNs() {
        return WINDOW_TURNS * turnNs;
    }

    /** When {@link #isWon} has to be asked again. */
    long dueNs() {
        return dueNs;
    }

    /** Does what is due. Once it has returned true, the election is over and {@link #claim} has the invite. */
    boolean isWon(boolean isAnyServerAnswering, long nowNs) {
        Candidacy.Grant grant = candidacy.grant();
        if (nowNs >= lastChanceNs) {
            cancel();
        } else if (claim != null) {
            return isGranted(claim, nowNs);
        } else if (nowNs >= dueNs && (isAnyServerAnswering || !candidacy.reclaimPort())) {
            dueNs = nowNs + turnNs;
        } else if (nowNs >= dueNs && grant == null) {
            dueNs = NEVER;
            return true;
        } else if (nowNs >= dueNs && grant != null) {
            try {
                claim = RelayDriver.start(
                        platform,
                        grant.relayAddress(),
                        port -> HostRegistration.ofSuccessor(
                                port, grant.key(), candidacy.serverKey(), grant.relayOnly()));
                return isGranted(claim, nowNs);
            } catch (IllegalArgumentException noSuchRelay) {
                cancel();
            }
        }
        return false;
    }

    /** The invite that was won, if the match has one. */
    Optional<HostRegistration> claim() {
        return Optional.ofNullable(claim).map(RelayDriver::end);
    }

    /** A server has the invite from now on. */
    void onHosting() {
        claim = null;
    }

    /** Ends the election, and gives the invite up if no server has it. */
    void cancel() {
        dueNs = NEVER;
        if (claim != null) {
            claim.end().release();
            claim.detach();
            claim = null;
        }
    }

    private boolean isGranted(RelayDriver<HostRegistration> current, long nowNs) {
        long platformNs = platform.nowNs();
        current.work(platformNs);
        dueNs = nowNs + (current.deadlineNs() - platformNs);
        RelayEnd.State state = current.end().state();
        if (state == RelayEnd.State.READY) {
            current.detach();
            dueNs = NEVER;
        } else if (state == RelayEnd.State.LOST) {
            // A host that quits holds the invite until its goodbyes are through, and a rival may yet fail to serve.
            cancel();
            dueNs = nowNs + retryNs;
        }
        return state == RelayEnd.State.READY;
    }
}
