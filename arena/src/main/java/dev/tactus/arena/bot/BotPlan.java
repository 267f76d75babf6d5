package dev.tactus.arena.bot;

import java.time.Duration;

/**
 * What a bot is to do.
 *
 * @param seed picks its inputs and their times
 * @param playNs how long it plays after going live, or {@link #NEVER} to play until it is stopped
 * @param warmUpNs how long after going live its latencies are left out
 * @param corruptAtTick the tick after which it changes a score in its own state, or {@link #NEVER}
 * @param spectator whether it sends nothing
 */
public record BotPlan(long seed, long playNs, long warmUpNs, long corruptAtTick, boolean spectator) {
    /** Stands for a time or tick that is never reached. */
    public static final long NEVER = Long.MAX_VALUE;

    /** Refuses negative times and ticks. */
    public BotPlan {
        if (playNs < 0 || warmUpNs < 0 || corruptAtTick < 0) {
            throw new IllegalArgumentException("A bot's times and ticks cannot be negative");
        }
    }

    /** Plays until stopped, and leaves the first 2 seconds out of its latencies. */
    public static BotPlan of(long seed) {
        return new BotPlan(seed, NEVER, Duration.ofSeconds(2).toNanos(), NEVER, false);
    }

    /** A copy that leaves this long after going live. */
    public BotPlan playingFor(Duration time) {
        return new BotPlan(seed, time.toNanos(), warmUpNs, corruptAtTick, spectator);
    }

    /** A copy with another warm-up. */
    public BotPlan warmingUpFor(Duration time) {
        return new BotPlan(seed, playNs, time.toNanos(), corruptAtTick, spectator);
    }

    /** A copy that corrupts its state after this tick, or as soon as it is live if that is later. */
    public BotPlan corruptingAt(long tick) {
        return new BotPlan(seed, playNs, warmUpNs, tick, spectator);
    }

    /** A copy that sends nothing, for a client that joins as a spectator. */
    public BotPlan spectating() {
        return new BotPlan(seed, playNs, warmUpNs, corruptAtTick, true);
    }
}
