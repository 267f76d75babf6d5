package dev.tactus.internal.wire;

import dev.tactus.match.Laggard;
import java.util.concurrent.TimeUnit;

/** A laggard as the wire has it, in whole milliseconds. */
public record PlayerLag(int player, Cause cause, int behindMs) implements Laggard {
    @Override
    public long behindNs() {
        return TimeUnit.MILLISECONDS.toNanos(behindMs);
    }
}
