package dev.tactus.internal.simulate;

import dev.tactus.internal.simnet.SimulatedNetwork;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.agrona.collections.Long2LongHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What a run has found so far: the counts of faults, each tick's state and hash, and the first failure. A check calls
 * {@link #fail} instead of throwing, because the engine would treat an exception as a failure of the game.
 */
final class RunFindings {
    private static final long UNSEEN = Long.MIN_VALUE;

    private final SimulatedNetwork network;
    private final Map<Fault, Long> faults = new EnumMap<>(Fault.class);
    private final Long2LongHashMap states = new Long2LongHashMap(UNSEEN);
    private final Long2LongHashMap hashes = new Long2LongHashMap(UNSEEN);
    private final Set<String> desyncs = new HashSet<>();
    private @Nullable String failure;

    RunFindings(SimulatedNetwork network) {
        this.network = network;
    }

    void count(Fault fault, long times) {
        faults.merge(fault, times, Long::sum);
    }

    Map<Fault, Long> faults() {
        return faults;
    }

    void fail(String what) {
        if (failure == null) {
            failure = String.format(Locale.ROOT, "at %.3f s: %s", network.elapsedNs() / 1e9, what);
        }
    }

    boolean hasFailed() {
        return failure != null;
    }

    @Nullable
    String failure() {
        return failure;
    }

    /** Compares a peer's state with every other's, after every tick and without the engine's help. */
    void sawState(String peer, DigestWorld state, long tick) {
        if (differs(states, state.tickKey(tick), state.digest)) {
            fail(peer + " diverged: its state after tick " + tick + " differs from another peer's");
        }
    }

    /** Compares a peer's hash with that of every other peer whose state had this digest. */
    void sawHash(String peer, long digest, long tick, long hash) {
        if (differs(hashes, digest, hash)) {
            fail(peer + " diverged: its hash of tick " + tick + " differs from another peer's");
        }
    }

    void expectDesync(String seatName, long tick) {
        desyncs.add(seatName + " " + tick);
    }

    boolean expectsDesync(String seatName, long tick) {
        return desyncs.contains(seatName + " " + tick);
    }

    private static boolean differs(Long2LongHashMap seen, long key, long value) {
        long earlier = seen.put(key, value | 1);
        return earlier != UNSEEN && earlier != (value | 1);
    }
}
