package dev.tactus.internal.state;

/** The constants of enums, without the copy that {@link Class#getEnumConstants} makes on each call. */
public final class EnumConstants {
    private static final ClassValue<Enum<?>[]> CONSTANTS = new ClassValue<>() {
        @Override
        protected Enum<?>[] computeValue(Class<?> type) {
            return (Enum<?>[]) type.getEnumConstants();
        }
    };

    private EnumConstants() {}

    /** An array that is shared, and only to read. */
    public static Enum<?>[] of(Class<?> type) {
        return CONSTANTS.get(type);
    }
}
