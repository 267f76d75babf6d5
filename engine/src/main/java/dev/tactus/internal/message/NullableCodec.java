package dev.tactus.internal.message;

import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A value that may be null: whether it is there, and then the value. */
record NullableCodec(ValueCodec present) implements ValueCodec {
    @Override
    public void writeChecked(MessageOutput out, @Nullable Object value, int depth) {
        if (value == null) {
            out.putNumber(0);
        } else {
            write(out, value, depth);
        }
    }

    @Override
    public void write(MessageOutput out, Object value, int depth) {
        out.putNumber(1);
        present.write(out, value, depth);
    }

    @Override
    public @Nullable Object read(MessageInput in, int depth) {
        return in.getNumber(0, 1) == 0 ? null : present.read(in, depth);
    }

    @Override
    public @Nullable Object random(RandomGenerator random, int depth) {
        return depth >= RANDOM_DEPTH || random.nextInt(4) == 0 ? null : present.random(random, depth);
    }

    @Override
    public @Nullable Object blank(int depth) {
        return null;
    }
}
