package dev.tactus.internal.wire;

/** The peer sent bytes that the protocol does not allow. It has no stack trace, as a stranger can cause any number. */
public final class MalformedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Names what is wrong. */
    public MalformedException(String what) {
        super(what, null, false, false);
    }

    /** Throws unless the condition holds. */
    public static void require(boolean condition, String what) {
        if (!condition) {
            throw new MalformedException(what);
        }
    }

    /** What is wrong, for this exception or for the one that a decoder throws when it runs off a buffer's end. */
    public static String describe(RuntimeException cause) {
        return cause instanceof MalformedException ? String.valueOf(cause.getMessage()) : "a message that is cut short";
    }
}
