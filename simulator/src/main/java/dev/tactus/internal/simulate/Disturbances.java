package dev.tactus.internal.simulate;

import dev.tactus.internal.simnet.Node;
import dev.tactus.internal.simnet.SimulatedNetwork;
import java.time.Duration;
import java.util.IdentityHashMap;

/** When each machine last had a fault. Some checks hold only for a machine that has been left alone for a while. */
final class Disturbances {
    private final IdentityHashMap<Node, Long> endsNs = new IdentityHashMap<>();
    private final SimulatedNetwork network;

    Disturbances(SimulatedNetwork network) {
        this.network = network;
    }

    /** Notes a fault that begins now. */
    void add(Node node, Duration length) {
        endsNs.merge(node, network.elapsedNs() + length.toNanos(), Math::max);
    }

    /** Whether the machine has had no fault at all. */
    boolean isUntouched(Node node) {
        return !endsNs.containsKey(node);
    }

    /** Whether the machine has had no fault for so long. */
    boolean isCalm(Node node, Duration length) {
        Long endNs = endsNs.get(node);
        return endNs == null || network.elapsedNs() - endNs >= length.toNanos();
    }
}
