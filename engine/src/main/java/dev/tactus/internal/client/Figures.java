package dev.tactus.internal.client;

import dev.tactus.match.Laggard;
import dev.tactus.match.Statistics;
import java.util.List;

/** A client's statistics at one moment. */
record Figures(
        long roundTripNs,
        long jitterNs,
        double lossDown,
        double lossUp,
        long bytesDown,
        long bytesUp,
        long ticksBehind,
        int queuedInputs,
        double progress,
        List<Laggard> laggards)
        implements Statistics {}
