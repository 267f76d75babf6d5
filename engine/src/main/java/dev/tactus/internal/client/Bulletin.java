package dev.tactus.internal.client;

import dev.tactus.internal.prediction.ServerSchedule;
import dev.tactus.match.Laggard;
import dev.tactus.match.Status;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The latest values that a client's two threads show each other. Each has one writer. */
final class Bulletin {
    final Signals signals = new Signals();

    // Written by the network thread.

    /** The server's last word on what to step. An earlier one that the game has not looked at no longer matters. */
    volatile @Nullable Subscription subscription;

    /** Whether the current link has been welcomed. */
    volatile boolean welcomed;

    /** Whether a link that had been welcomed was lost, and no later one has been. */
    volatile boolean reconnecting;

    /** Why the network side has stopped for good. */
    volatile @Nullable Status end;

    /** The server's time less the client's. */
    volatile long clockOffsetNs;

    final ServerSchedule beat = new ServerSchedule();

    volatile long roundTripNs;
    volatile long jitterNs;
    volatile double lossDown;
    volatile double lossUp;
    final AtomicLong bytesDown = new AtomicLong();
    final AtomicLong bytesUp = new AtomicLong();
    volatile List<Laggard> laggards = List.of();

    // Written by the game's thread.

    volatile long polledNs;

    void count(long down, long up) {
        bytesDown.addAndGet(down);
        bytesUp.addAndGet(up);
    }
}
