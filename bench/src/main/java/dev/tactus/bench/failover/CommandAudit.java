package dev.tactus.bench.failover;

import dev.tactus.bench.harness.RowProblems;
import dev.tactus.game.Event;
import dev.tactus.game.Tick;
import org.agrona.collections.Long2LongHashMap;

/**
 * Checks what the players of one room see. Each numbers its commands from 1, so everybody must see every player's numbers
 * in a row. And all must see the same events in each tick. Thread-safe.
 */
final class CommandAudit {
    private static final long NONE = -1;

    /** Far more ticks than a player can lag. */
    private static final long KEPT_TICKS = 10_000;

    private final Long2LongHashMap digests = new Long2LongHashMap(NONE);
    private long outOfTurn;
    private long forks;

    /** What one player has seen. */
    final class View {
        private final Long2LongHashMap lastNumbers = new Long2LongHashMap(NONE);

        void onTick(Tick tick) {
            long digest = 0;
            for (Event event : tick.events()) {
                digest = 31 * (31 * digest + event.player())
                        + event.kind().name().hashCode();
                if (event.kind() == Event.Kind.COMMAND) {
                    long number = event.payload().getLong(0);
                    digest = 31 * digest + number;
                    onCommand(event.player(), number);
                }
            }
            onDigest(tick.number(), digest >>> 1);
        }

        void onCommand(int player, long number) {
            long last = lastNumbers.put(player, number);
            if (last != NONE && number != last + 1) {
                synchronized (CommandAudit.this) {
                    outOfTurn++;
                }
            }
        }

        /** The number of a player's last command. */
        long lastOf(int player) {
            return Math.max(0, lastNumbers.get(player));
        }
    }

    synchronized void onDigest(long tick, long digest) {
        long other = digests.put(tick, digest);
        forks += other != NONE && other != digest ? 1 : 0;
        digests.remove(tick - KEPT_TICKS);
    }

    /** What has gone wrong, or the empty string. */
    synchronized String problem() {
        return RowProblems.all(
                outOfTurn == 0 ? "" : "a command was lost or doubled " + outOfTurn + " times",
                forks == 0 ? "" : "players saw different events in " + forks + " ticks");
    }
}
