package dev.tactus.internal.wire;

import dev.tactus.game.Limits;
import dev.tactus.internal.codec.BundleEncoder;
import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.codec.LongEventEncoder;
import dev.tactus.internal.codec.ShortEventEncoder;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/**
 * Writes events as a bundle, which {@link EventReader} reads. It is for one thread, and allocates nothing.
 *
 * <p>A bundle is a count and that many events. Each is one of two forms, and then its payload. From the lowest bit up:
 *
 * <pre>
 * short, 4 bytes:  0 | command:1 | length:4 | player:10 | age:16
 * long, 7 bytes:   1 | type:7 | player:16 | age:16 | length:16
 * </pre>
 */
public final class EventWriter {
    /** The bytes of a bundle without events. */
    public static final int EMPTY_BUNDLE_BYTES = BundleEncoder.BLOCK_LENGTH;

    /** The bytes of the smallest event: the short form without a payload. */
    public static final int MIN_EVENT_BYTES = ShortEventEncoder.BLOCK_LENGTH;

    static final int LONG_FLAG = 1;
    static final int TYPE_SHIFT = 1;
    static final int COMMAND_FLAG = 2;
    static final int LENGTH_SHIFT = 2;
    static final int PLAYER_SHIFT = 6;
    static final int AGE_SHIFT = 16;
    static final int MAX_SHORT_LENGTH = 15;
    static final int MAX_SHORT_PLAYER = 1023;

    private static final int MAX_UINT16 = 0xFFFF;

    private final BundleEncoder bundle = new BundleEncoder();
    private final LongEventEncoder longEvent = new LongEventEncoder();
    private int position;
    private int count;

    /** What an event with so much payload adds to a bundle. */
    public static int eventBytes(EventType type, int player, int length) {
        return (isShort(type, player, length) ? ShortEventEncoder.BLOCK_LENGTH : LongEventEncoder.BLOCK_LENGTH)
                + length;
    }

    /** Starts a bundle at offset 0. */
    public void begin(MutableDirectBuffer into) {
        bundle.wrap(into, 0);
        position = EMPTY_BUNDLE_BYTES;
        count = 0;
    }

    /**
     * Adds an event, in the short form if it fits that.
     *
     * @param player -1 for the server
     * @param age in units of {@link Protocol#AGE_UNIT_NS}
     * @throws IllegalArgumentException if neither form can hold the event, or the count is full
     */
    public void add(EventType type, int player, int age, DirectBuffer payload, int offset, int length) {
        if (age < 0 || age > MAX_UINT16 || length < 0 || count == MAX_UINT16) {
            throw unfit(player, age, length);
        }
        MutableDirectBuffer into = bundle.buffer();
        if (isShort(type, player, length)) {
            int head = (type == EventType.COMMAND ? COMMAND_FLAG : 0) | length << LENGTH_SHIFT | player << PLAYER_SHIFT;
            into.putInt(position, head | age << AGE_SHIFT, BundleEncoder.BYTE_ORDER);
            position += ShortEventEncoder.BLOCK_LENGTH;
        } else {
            addLong(type, player, age, length);
        }
        into.putBytes(position, payload, offset, length);
        position += length;
        count++;
    }

    /** Completes the bundle, and returns its length. */
    public int finish() {
        bundle.eventCount(count);
        return position;
    }

    private void addLong(EventType type, int player, int age, int length) {
        if (player != (short) player || length > Limits.COMMAND_BYTES) {
            throw unfit(player, age, length);
        }
        longEvent
                .wrap(bundle.buffer(), position)
                .head((short) (LONG_FLAG | type.value() << TYPE_SHIFT))
                .player((short) player)
                .age(age)
                .length(length);
        position += LongEventEncoder.BLOCK_LENGTH;
    }

    private IllegalArgumentException unfit(int player, int age, int length) {
        return new IllegalArgumentException("A bundle of " + count + " events cannot take one of player " + player
                + " with age " + age + " and " + length + " bytes");
    }

    private static boolean isShort(EventType type, int player, int length) {
        return (type == EventType.HELD || type == EventType.COMMAND)
                && player >= 0
                && player <= MAX_SHORT_PLAYER
                && length <= MAX_SHORT_LENGTH;
    }
}
