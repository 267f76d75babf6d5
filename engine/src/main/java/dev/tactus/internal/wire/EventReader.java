package dev.tactus.internal.wire;

import static dev.tactus.internal.wire.EventWriter.AGE_SHIFT;
import static dev.tactus.internal.wire.EventWriter.COMMAND_FLAG;
import static dev.tactus.internal.wire.EventWriter.LENGTH_SHIFT;
import static dev.tactus.internal.wire.EventWriter.LONG_FLAG;
import static dev.tactus.internal.wire.EventWriter.MAX_SHORT_LENGTH;
import static dev.tactus.internal.wire.EventWriter.MAX_SHORT_PLAYER;
import static dev.tactus.internal.wire.EventWriter.PLAYER_SHIFT;
import static dev.tactus.internal.wire.EventWriter.TYPE_SHIFT;
import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.game.Limits;
import dev.tactus.internal.codec.BundleDecoder;
import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.codec.LongEventDecoder;
import dev.tactus.internal.codec.ShortEventDecoder;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Reads the events of a bundle, as {@link EventWriter} lays them out. It checks the framing, and not what the events mean:
 * bad framing throws {@link MalformedException}. It is for one thread, and allocates nothing.
 */
public final class EventReader {
    private static final int VERSION = BundleDecoder.SCHEMA_VERSION;

    private final BundleDecoder bundle = new BundleDecoder();
    private final LongEventDecoder longEvent = new LongEventDecoder();
    private final UnsafeBuffer payload = new UnsafeBuffer(new byte[0]);
    private int position;
    private int end;
    private int remaining;

    /** The type's code and not the type, since storing a reference costs a write barrier of the garbage collector. */
    private short typeCode;

    private int player;
    private int age;

    /** Starts before the first event of a buffer that holds exactly one bundle. */
    public void begin(DirectBuffer bytes) {
        position = 0;
        end = bytes.capacity();
        remaining = bundle.wrap(bytes, take(BundleDecoder.BLOCK_LENGTH), BundleDecoder.BLOCK_LENGTH, VERSION)
                .eventCount();
    }

    /** Moves to the next event, or returns false once the bundle has ended where its buffer does. */
    public boolean next() {
        if (remaining == 0) {
            require(position == end, "bytes after a bundle");
            return false;
        }
        remaining--;
        DirectBuffer bytes = bundle.buffer();
        int start = take(ShortEventDecoder.BLOCK_LENGTH);
        int bits = bytes.getInt(start, BundleDecoder.BYTE_ORDER);
        int length = (bits & LONG_FLAG) == 0 ? readShort(bits) : readLong(start);
        payload.wrap(bytes, take(length), length);
        return true;
    }

    /** The event's type, which is one that the protocol has. */
    public EventType type() {
        return EventType.get(typeCode);
    }

    /** The event's player, or -1 for the server. */
    public int player() {
        return player;
    }

    /** The event's age, in units of {@link Protocol#AGE_UNIT_NS}. */
    public int age() {
        return age;
    }

    /** Exactly the event's payload. It is always the same view into the bundle, which {@link #next} moves. */
    public DirectBuffer payload() {
        return payload;
    }

    private int readShort(int bits) {
        typeCode = (bits & COMMAND_FLAG) == 0 ? EventType.HELD.value() : EventType.COMMAND.value();
        player = (bits >>> PLAYER_SHIFT) & MAX_SHORT_PLAYER;
        age = bits >>> AGE_SHIFT;
        return (bits >>> LENGTH_SHIFT) & MAX_SHORT_LENGTH;
    }

    private int readLong(int start) {
        take(LongEventDecoder.BLOCK_LENGTH - ShortEventDecoder.BLOCK_LENGTH);
        longEvent.wrap(bundle.buffer(), start, LongEventDecoder.BLOCK_LENGTH, VERSION);
        typeCode = (short) (longEvent.head() >>> TYPE_SHIFT);
        player = longEvent.player();
        age = longEvent.age();
        int length = longEvent.length();
        require(type() != EventType.SBE_UNKNOWN, "an unknown event");
        require(length <= Limits.COMMAND_BYTES, "an event that is too long");
        return length;
    }

    /** Passes over so many bytes, and returns where they start. */
    private int take(int length) {
        require(length <= end - position, "a bundle that is cut short");
        int start = position;
        position += length;
        return start;
    }
}
