package dev.tactus.internal.signal;

import dev.tactus.game.Limits;
import dev.tactus.internal.thread.ThreadSafe;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The newest signal of each player. One thread calls {@link #put} and {@link #clear}. Another may read, and never makes
 * the writer wait: {@link #copy} fails if the value changed meanwhile.
 */
@ThreadSafe
public final class SignalTable {
    /** What {@link #version} gives for a player who has no signal. */
    public static final long NONE = 0;

    private static final class Slot {
        final byte[] bytes = new byte[Limits.SIGNAL_BYTES];
        int length;

        /** Odd while the value is being written, and {@link #NONE} for an empty one. */
        volatile long version;
    }

    private final AtomicReferenceArray<@Nullable Slot> slots;
    private final byte[] offered = new byte[Limits.SIGNAL_BYTES];
    private volatile int used;
    private volatile long changes;

    /** A table in which nobody has a signal. */
    public SignalTable(int players) {
        slots = new AtomicReferenceArray<>(players);
    }

    /** Replaces a player's signal, and returns whether it differs from the last. An empty one withdraws it. */
    public boolean put(int player, DirectBuffer value, int offset, int length) {
        Slot slot = slots.get(player);
        if (slot == null && length == 0) {
            return false;
        }
        value.getBytes(offset, offered, 0, length);
        if (slot == null) {
            slot = new Slot();
            slots.set(player, slot);
            used = Math.max(used, player + 1);
        } else if (Arrays.equals(offered, 0, length, slot.bytes, 0, slot.length)) {
            return false;
        }
        long next = changes + 2;
        slot.version = next - 1;
        VarHandle.storeStoreFence();
        System.arraycopy(offered, 0, slot.bytes, 0, length);
        slot.length = length;
        slot.version = length == 0 ? NONE : next;
        changes = next;
        return true;
    }

    /** Withdraws a player's signal. */
    public void clear(int player) {
        Slot slot = slots.get(player);
        if (slot != null && slot.length > 0) {
            slot.version = NONE;
            VarHandle.storeStoreFence();
            slot.length = 0;
            long next = changes + 2;
            changes = next;
        }
    }

    /** Every player who has had a signal is below this. */
    public int used() {
        return used;
    }

    /** A number that grows after each change. */
    public long changes() {
        return changes;
    }

    /** A number that stands for a player's signal as it is now. */
    public long version(int player) {
        Slot slot = slots.get(player);
        return slot == null ? NONE : slot.version;
    }

    /** Copies a version of a signal and returns its length, or -1 if another is taking its place. */
    public int copy(int player, long version, byte[] into) {
        Slot slot = slots.get(player);
        if (slot == null || version == NONE) {
            return 0;
        }
        int length = slot.length;
        System.arraycopy(slot.bytes, 0, into, 0, length);
        VarHandle.acquireFence();
        return version % 2 == 0 && slot.version == version ? length : -1;
    }
}
