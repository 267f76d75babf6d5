package dev.tactus.match;

import java.util.List;

/**
 * A client's figures at one moment. Byte counts leave out the headers of Aeron, UDP and IP. Immutable, and implemented
 * only by the engine.
 */
public interface Statistics {
    /** How packets travel between a client and its server. */
    enum Path {
        /** Straight from one to the other. */
        DIRECT,
        /** Through a relay. */
        RELAYED
    }

    /** The path that packets take now. A client that joined by an invite code can change it at any time. */
    Path path();

    /** The smoothed round trip to the server. */
    long roundTripNs();

    /** The mean deviation of the round trip. */
    long jitterNs();

    /** The share of recent packets from the server that were lost, from 0 to 1. */
    double lossDown();

    /** The share of recent packets to the server that were lost, from 0 to 1. */
    double lossUp();

    /** Bytes received since the client started. */
    long bytesDown();

    /** Bytes sent since the client started. */
    long bytesUp();

    /** Ticks that the server is known to have closed and this client has not stepped. */
    long ticksBehind();

    /** Inputs whose outcome is not settled yet. */
    int queuedInputs();

    /** How far downloading or catching up has come, from 0 to 1. */
    double progress();

    /** The players who lag now, worst first, up to 16. */
    List<Laggard> laggards();
}
