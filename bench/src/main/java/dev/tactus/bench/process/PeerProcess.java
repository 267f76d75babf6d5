package dev.tactus.bench.process;

import java.util.List;
import java.util.function.BooleanSupplier;

/** A first host or a willing player of a match with migration, in another JVM. */
public interface PeerProcess {
    /**
     * How to reach the match.
     *
     * @param relay the relay's address, or empty
     * @param target the address or code that a player dials
     */
    record Joining(String relay, String target, int tickRate) {}

    /**
     * What a player has seen.
     *
     * @param isSettled whether it is live, and has had a command applied since its last change of host
     * @param hostedAt the address or code of its own server, or empty
     * @param tickGapNs the longest time between two ticks since {@link #mark}
     * @param commandNs the longest time since then from sending a command to its outcome
     * @param problem what has gone wrong, or the empty string
     */
    record Reading(
            boolean isSettled, int hostChanges, String hostedAt, long tickGapNs, long commandNs, String problem) {}

    /** Starts a server, and returns its address or its code. */
    String host(Joining joining);

    /** Begins to join, and to send a command on every tick of the wall clock. */
    void join(Joining joining);

    void mark();

    Reading read();

    long pid();

    /** A running JVM with this interface. Closing it has it quit in good order. One thread uses it. */
    final class Handle implements AutoCloseable {
        private final ChildJvm<PeerProcess> jvm;

        public Handle(BooleanSupplier cancelled) {
            jvm = new ChildJvm<>("a player", PeerProcess.class, PeerProcessMain.class, List.of(), List.of(), cancelled);
        }

        public PeerProcess remote() {
            return jvm.remote();
        }

        /** Ends it as {@code kill -9} does. */
        public void kill() {
            ProcessHandle.of(remote().pid()).ifPresent(ProcessHandle::destroyForcibly);
        }

        @Override
        public void close() {
            jvm.close();
        }
    }
}
