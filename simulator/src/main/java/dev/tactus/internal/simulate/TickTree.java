package dev.tactus.internal.simulate;

import dev.tactus.game.Tick;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.agrona.collections.Long2ObjectHashMap;
import org.agrona.collections.LongHashSet;
import org.jspecify.annotations.Nullable;

/**
 * Every tick that any peer of one room has stepped, linked by the digests before and after it. A digest covers every
 * bundle so far, so two peers with different bundles for one tick make a branch. That fails the run, unless a server was
 * allowed to go on from an earlier tick. Only when the peers have converged is it known which branch counts, so {@link
 * ServerCheck} gets the ticks then.
 */
final class TickTree {
    private static final Comparator<SteppedTick> ORDER =
            Comparator.comparingInt(SteppedTick::match).thenComparingLong(SteppedTick::number);

    private final NavigableMap<Integer, SteppedTick> lastOfMatch = new TreeMap<>();
    private final Long2ObjectHashMap<SteppedTick> byDigest = new Long2ObjectHashMap<>();
    private final LongHashSet continued = new LongHashSet();
    private final List<Long> allowedBranches = new ArrayList<>();
    private final RunFindings findings;
    private final long firstTick;
    private @Nullable SteppedTick checked;
    private long sharedUntil = Long.MAX_VALUE;
    private long newest;
    private boolean hasBegunAgain;

    TickTree(RunFindings findings, long firstTick) {
        this.findings = findings;
        this.firstTick = firstTick;
    }

    /**
     * Allows one branch, since a server goes on after this tick without knowing of later ones. It may begin further on,
     * because two empty ticks are equal.
     */
    void allowBranch(long tick) {
        allowedBranches.add(tick);
        sharedUntil = Math.min(sharedUntil, tick);
    }

    /** Whether all peers must have the same bundles up to this tick. */
    boolean isShared(long tick) {
        return tick <= sharedUntil;
    }

    /** The number of the tick that was added last. */
    long newest() {
        return newest;
    }

    boolean hasMatch(int match) {
        return lastOfMatch.containsKey(match);
    }

    /** Whether one match has had first ticks from two different worlds. */
    boolean hasBegunAgain() {
        return hasBegunAgain;
    }

    /** Records that a peer has stepped a tick. */
    SteppedTick add(String peer, DigestWorld state, Tick tick) {
        SteppedTick known = byDigest.get(state.digest);
        if (known != null) {
            return known;
        }
        SteppedTick added = SteppedTick.of(state, tick);
        byDigest.put(added.digest(), added);
        newest = added.number();
        boolean isKnownMatch = lastOfMatch.put(added.match(), added) != null;
        hasBegunAgain |= isKnownMatch && added.number() == firstTick && !continued.contains(added.before());
        if (added.number() != firstTick && !byDigest.containsKey(added.before())) {
            findings.fail(peer + " diverged: it stepped tick " + added.number() + " from a state that nobody had");
        } else if (!continued.add(added.before())) {
            Optional<Long> allowed = allowedBranches.stream()
                    .filter(from -> from < added.number())
                    .max(Comparator.naturalOrder());
            allowed.ifPresentOrElse(
                    allowedBranches::remove,
                    () -> findings.fail(
                            peer + " has another bundle for tick " + added.number() + " than another peer"));
            findings.count(Fault.BRANCH, 1);
        }
        return added;
    }

    /** Checks the ticks that lead to this one, apart from those that an earlier call has checked. */
    void check(SteppedTick last, ServerCheck check) {
        Deque<SteppedTick> branch = new ArrayDeque<>();
        SteppedTick earlier = last;
        while (earlier != null && (checked == null || ORDER.compare(earlier, checked) > 0)) {
            branch.push(earlier);
            earlier = before(earlier);
        }
        if (checked != null && (earlier == null || earlier.digest() != checked.digest())) {
            findings.fail("tick " + checked.number() + " was undone after the peers had converged");
        }
        branch.forEach(check::check);
        checked = last;
    }

    /** The last tick before a match. A run that has several matches allows no branch, so there is at most one. */
    @Nullable
    SteppedTick lastBefore(int match) {
        Map.Entry<Integer, SteppedTick> earlierMatch = lastOfMatch.lowerEntry(match);
        return earlierMatch == null ? null : earlierMatch.getValue();
    }

    private @Nullable SteppedTick before(SteppedTick tick) {
        return tick.number() == firstTick ? lastBefore(tick.match()) : byDigest.get(tick.before());
    }
}
