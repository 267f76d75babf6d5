package dev.tactus.internal.message;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Primitives, their boxes and strings. */
enum ScalarCodec implements ValueCodec {
    BOOLEAN(boolean.class, Boolean.class, 0, 1),
    BYTE(byte.class, Byte.class, Byte.MIN_VALUE, Byte.MAX_VALUE),
    SHORT(short.class, Short.class, Short.MIN_VALUE, Short.MAX_VALUE),
    CHAR(char.class, Character.class, Character.MIN_VALUE, Character.MAX_VALUE),
    INT(int.class, Integer.class, Integer.MIN_VALUE, Integer.MAX_VALUE),
    LONG(long.class, Long.class, Long.MIN_VALUE, Long.MAX_VALUE),
    FLOAT(float.class, Float.class, Long.MIN_VALUE, Long.MAX_VALUE),
    DOUBLE(double.class, Double.class, Long.MIN_VALUE, Long.MAX_VALUE),
    STRING(String.class, String.class, 0, 0);

    private static final List<String> WORDS = List.of("", "a", "Ann", "go north", "Zoë 森 🙂");

    private final Class<?> primitive;
    private final Class<?> box;
    private final long min;
    private final long max;

    ScalarCodec(Class<?> primitive, Class<?> box, long min, long max) {
        this.primitive = primitive;
        this.box = box;
        this.min = min;
        this.max = max;
    }

    static @Nullable ScalarCodec of(Class<?> type) {
        for (ScalarCodec scalar : values()) {
            if (type == scalar.primitive || type == scalar.box) {
                return scalar;
            }
        }
        return null;
    }

    @Override
    public void write(MessageOutput out, Object value, int depth) {
        switch (this) {
            case BOOLEAN -> out.putNumber((Boolean) value ? 1 : 0);
            case BYTE -> out.putFixed((Byte) value, 1);
            case CHAR -> out.putNumber((Character) value);
            case FLOAT -> out.putFixed(Float.floatToIntBits((float) finite((Float) value)), Float.BYTES);
            case DOUBLE -> out.putFixed(Double.doubleToLongBits(finite((Double) value)), Double.BYTES);
            case STRING -> writeText(out, (String) value);
            default -> out.putNumber(((Number) value).longValue());
        }
    }

    @Override
    public Object read(MessageInput in, int depth) {
        return switch (this) {
            case BYTE -> box(in.getFixed(1));
            case FLOAT -> Float.valueOf((float) finite(Float.intBitsToFloat((int) in.getFixed(Float.BYTES))));
            case DOUBLE -> Double.valueOf(finite(Double.longBitsToDouble(in.getFixed(Double.BYTES))));
            case STRING -> readText(in);
            default -> box(in.getNumber(min, max));
        };
    }

    /** Small numbers reach most of a game, as they name things that exist. Extreme ones find missing checks. */
    @Override
    public Object random(RandomGenerator random, int depth) {
        if (this == STRING) {
            return WORDS.get(random.nextInt(WORDS.size()));
        } else if (this == BOOLEAN) {
            return random.nextBoolean();
        } else if (this == FLOAT && random.nextBoolean()) {
            return random.nextFloat(-1, 1);
        } else if (this == DOUBLE && random.nextBoolean()) {
            return random.nextDouble(-1, 1);
        }
        return box(
                switch (random.nextInt(16)) {
                    case 0 -> random.nextBoolean() ? min : max;
                    case 1, 2 -> random.nextInt(-1, 2);
                    case 3, 4 -> random.nextInt(-1_000, 10_000);
                    case 5, 6, 7 -> random.nextInt(256);
                    case 8, 9, 10, 11 -> random.nextInt(32);
                    default -> random.nextInt(4);
                });
    }

    @Override
    public Object blank(int depth) {
        return box(0);
    }

    private Object box(long number) {
        return switch (this) {
            case BOOLEAN -> Boolean.valueOf(number != 0);
            case BYTE -> Byte.valueOf((byte) number);
            case SHORT -> Short.valueOf((short) number);
            case CHAR -> Character.valueOf((char) number);
            case INT -> Integer.valueOf((int) number);
            case LONG -> Long.valueOf(number);
            case FLOAT -> Float.valueOf((float) number);
            case DOUBLE -> Double.valueOf((double) number);
            case STRING -> "";
        };
    }

    /** A NaN passes every range check that is written the usual way, and would then spread through the state. */
    private static double finite(double value) {
        if (!Double.isFinite(value)) {
            throw new IllegalArgumentException("it is " + value + ", and must be finite");
        }
        return value;
    }

    private static void writeText(MessageOutput out, String text) {
        try {
            ByteBuffer bytes = StandardCharsets.UTF_8.newEncoder().encode(CharBuffer.wrap(text));
            out.putNumber(bytes.remaining());
            while (bytes.hasRemaining()) {
                out.putFixed(bytes.get(), 1);
            }
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException("it has half of a surrogate pair", e);
        }
    }

    private static String readText(MessageInput in) {
        byte[] bytes = new byte[in.getCount()];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) in.getFixed(1);
        }
        try {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException("it has text that is not UTF-8", e);
        }
    }
}
