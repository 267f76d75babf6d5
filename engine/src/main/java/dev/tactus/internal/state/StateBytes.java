package dev.tactus.internal.state;

import java.util.Arrays;

/** The fields written, in an array that grows up to a limit. */
public final class StateBytes extends BinaryWriter {
    /** The state is larger than the limit. */
    public static final class TooLargeException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        TooLargeException(int limit) {
            super("more than " + limit + " bytes");
        }
    }

    private int limit;

    /** An empty state, with space at first for {@code expected} bytes. */
    public StateBytes(int expected, int limit) {
        super(Math.min(expected, limit));
        this.limit = limit;
    }

    /** A state that fills an array, which is not copied. */
    public static StateBytes of(byte[] bytes) {
        StateBytes state = new StateBytes(0, bytes.length);
        state.bytes = bytes;
        state.size = bytes.length;
        return state;
    }

    /** Empties the state and keeps its array, which may grow to a new limit. */
    public void reset(int newLimit) {
        size = 0;
        limit = newLimit;
    }

    /** The length of the state. */
    public int size() {
        return size;
    }

    @Override
    void makeSpace(long wanted) {
        long needed = size + wanted;
        if (needed > limit) {
            throw new TooLargeException(limit);
        }
        bytes = Arrays.copyOf(bytes, (int) Math.min(limit, Math.max(needed + needed / 16, 2L * bytes.length)));
    }
}
