package dev.tactus.internal.relay;

import dev.tactus.internal.invite.InviteProof;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides when a host believes that it cannot have its invite. Whoever watches its line can forge a refusal, but cannot
 * hold back the relay's own answer. So a refusal counts only once it has stood for a second. A host that has guests to lose
 * also asks for the signed proof of the new holder, since the relay may be down.
 *
 * <p>That proof must be of another server, and signed after this host's first claim or up to 32 s before. An owner that
 * has lost to its own successor then stops, and so does a successor. Any other owner takes its next code. Until then
 * the match goes on, and {@code Server.inviteProblem} says why nobody can join.
 */
final class InviteLoss {
    private static final long DOUBT_NS = TimeUnit.SECONDS.toNanos(1);
    private static final long REQUEST_GAP_NS = TimeUnit.MILLISECONDS.toNanos(100);

    private final KeyTask<Optional<InviteProof>> verification = new KeyTask<>();
    private @Nullable InviteProof rival;
    private boolean isRefused;
    private long refusedNs;
    private long requestDueNs;

    /** Notes a refusal, and returns whether it is the first since the last {@link #clear}. */
    boolean onRefused(long nowNs) {
        if (isRefused) {
            return false;
        }
        isRefused = true;
        refusedNs = nowNs;
        requestDueNs = nowNs;
        return true;
    }

    /** Returns true if it is time to ask for the holder's proof, which the caller then does. */
    boolean takeRequestTurn(long nowNs) {
        if (rival != null || nowNs - requestDueNs < 0) {
            return false;
        }
        requestDueNs = nowNs + REQUEST_GAP_NS;
        return true;
    }

    /** Takes what is said to be the holder's proof. The test runs as key work. */
    void onProof(InviteProof proof, Predicate<InviteProof> isRival, Executor keyWork) {
        if (isRefused && rival == null && !verification.isRunning()) {
            verification.start(() -> Optional.of(proof).filter(isRival), keyWork);
        }
    }

    /** Forgets the refusal, as when the relay has confirmed the host. */
    void clear() {
        isRefused = false;
        rival = null;
        verification.abandon();
    }

    /** Whether a refusal has stood for long enough. */
    boolean stands(long nowNs) {
        return isRefused && nowNs - refusedNs >= DOUBT_NS;
    }

    /** The checked proof of the host that has taken the invite, once there is one. */
    @Nullable
    InviteProof rival() {
        Optional<InviteProof> verified = verification.poll();
        if (verified != null) {
            rival = verified.orElse(null);
        }
        return rival;
    }

    boolean hasKeyWork() {
        return verification.isRunning();
    }
}
