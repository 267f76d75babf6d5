package dev.tactus.bench.harness;

import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;

/**
 * The sequencer of the minimal servers that Tactus is compared with. It gathers inputs in order of arrival, and closes
 * ticks on the same schedule as Tactus. A bundle is its tick's number, then each input after a byte that gives its
 * length.
 */
public final class PlainSequencer {
    private final ExpandableArrayBuffer bundle = new ExpandableArrayBuffer(1 << 16);
    private final int tickRate;
    private final long startNs;
    private long tick;
    private int length;

    /** Takes the inputs of a bundle. */
    public interface InputHandler {
        /** The bytes are valid during the call. */
        void onInput(long tick, DirectBuffer buffer, int offset);
    }

    /** Tick 1 closes one period after {@code startNs}. */
    public PlainSequencer(int tickRate, long startNs) {
        this.tickRate = tickRate;
        this.startNs = startNs;
        nextTick();
    }

    /** Hands out each input of a received bundle. */
    public static void read(DirectBuffer buffer, int offset, int length, InputHandler handler) {
        long tick = buffer.getLong(offset);
        for (int at = offset + Long.BYTES; at < offset + length; at += 1 + Byte.toUnsignedInt(buffer.getByte(at))) {
            handler.onInput(tick, buffer, at + 1);
        }
    }

    /** Adds an input of up to 255 bytes to the open tick. */
    public void add(DirectBuffer buffer, int offset, int inputLength) {
        bundle.putByte(length, (byte) inputLength);
        bundle.putBytes(length + 1, buffer, offset, inputLength);
        length += 1 + inputLength;
    }

    /** The open tick. */
    public long tick() {
        return tick;
    }

    /** When the open tick is to close. */
    public long closeNs() {
        return startNs + tick * 1_000_000_000L / tickRate;
    }

    /** The open tick's bundle, from offset 0. */
    public DirectBuffer bundle() {
        return bundle;
    }

    /** The bytes of that bundle. */
    public int length() {
        return length;
    }

    /** Opens the next tick, once the bundle has been sent. */
    public void nextTick() {
        bundle.putLong(0, ++tick);
        length = Long.BYTES;
    }
}
