package dev.tactus.internal.state;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;

/** The XXH3 of the fields written since the last reset, in constant memory and without allocation. */
public final class StateHasher extends BinaryWriter {
    private final HashStream64 stream = Hashing.xxh3_64().hashStream();

    /** A hasher of nothing so far. */
    public StateHasher() {
        super(16 * 1024);
    }

    /** Starts afresh. */
    public void reset() {
        size = 0;
        stream.reset();
    }

    /** The hash of what was written. */
    public long hash() {
        makeSpace(0);
        return stream.getAsLong();
    }

    /** Every NaN hashes alike: processors differ in which one an operation gives, and arithmetic cannot tell them apart. */
    @Override
    int bitsOf(float value) {
        return Float.floatToIntBits(value);
    }

    @Override
    long bitsOf(double value) {
        return Double.doubleToLongBits(value);
    }

    @Override
    void makeSpace(long wanted) {
        stream.putBytes(bytes, 0, size);
        size = 0;
    }
}
