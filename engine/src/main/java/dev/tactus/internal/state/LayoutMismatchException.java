package dev.tactus.internal.state;

/** A game's {@code load} does not read the fields that a file has. The message names the first that differs. */
public final class LayoutMismatchException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    private final String difference;

    LayoutMismatchException(String difference) {
        this(difference, "When the fields change, raise the game's version and migrate in load()");
    }

    /** What differs, and what the game's developer can do about it. */
    public LayoutMismatchException(String difference, String advice) {
        super(difference + ". " + advice);
        this.difference = difference;
    }

    /** What differs, without the advice. */
    public String difference() {
        return difference;
    }
}
