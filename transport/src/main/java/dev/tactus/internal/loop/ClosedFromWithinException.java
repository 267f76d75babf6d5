package dev.tactus.internal.loop;

/** A close was called on the network thread, which cannot wait for itself. Another thread has yet to finish it. */
public final class ClosedFromWithinException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    ClosedFromWithinException() {
        super("Cannot close from the network thread, as in Game.accepts or a TickProbe");
    }
}
