package dev.tactus.internal.relayserver;

import java.util.function.LongSupplier;

/** What the classes of one relay share. */
record RelayParts(
        RelayLimits limits,
        EndTable ends,
        ReplySender replies,
        KeyedHashes hashes,
        RelayMetrics metrics,
        LongSupplier epochSeconds) {}
