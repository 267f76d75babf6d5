package dev.tactus.internal.signal;

import dev.tactus.game.Simulation;
import dev.tactus.internal.replica.Roster;
import dev.tactus.internal.thread.ThreadSafe;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;

/** Who has whom in view. The simulation thread writes it, and the network thread reads it. */
@ThreadSafe
final class VisibilityMatrix {
    private final int words;

    /** A row of bits for each viewer, and a last one of those who are present. */
    private final AtomicLongArray bits;

    private final long[] row;
    private final int presentRow;
    private final AtomicLong changes = new AtomicLong();

    VisibilityMatrix(int seats) {
        words = (seats + Long.SIZE - 1) / Long.SIZE;
        bits = new AtomicLongArray((seats + 1) * words);
        row = new long[words];
        presentRow = seats;
    }

    /** A spectator, who is viewer -1, sees everybody. */
    boolean sees(int viewer, int sender) {
        return viewer < 0 ? get(presentRow, sender) : get(viewer, sender) && get(presentRow, viewer);
    }

    long changes() {
        return changes.get();
    }

    void update(Roster roster, Simulation world) {
        boolean changed = false;
        for (int i = 0; i < roster.presentCount(); i++) {
            int viewer = roster.presentAt(i);
            for (int j = 0; j < roster.presentCount(); j++) {
                int sender = roster.presentAt(j);
                if (sender != viewer && world.sees(viewer, sender)) {
                    mark(sender);
                }
            }
            changed |= store(viewer);
        }
        for (int i = 0; i < roster.presentCount(); i++) {
            mark(roster.presentAt(i));
        }
        if (store(presentRow) || changed) {
            changes.incrementAndGet();
        }
    }

    private void mark(int player) {
        row[player / Long.SIZE] |= 1L << player;
    }

    private boolean store(int viewer) {
        boolean changed = false;
        for (int word = 0; word < words; word++) {
            if (bits.get(viewer * words + word) != row[word]) {
                bits.set(viewer * words + word, row[word]);
                changed = true;
            }
            row[word] = 0;
        }
        return changed;
    }

    private boolean get(int viewer, int player) {
        return (bits.get(viewer * words + player / Long.SIZE) >>> player & 1) != 0;
    }
}
