package dev.tactus.internal.loop;

/** Thrown by a close on the network thread, which cannot wait for itself. Another thread must close again. */
public final class ClosedFromWithinException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    ClosedFromWithinException() {
        super("Cannot close from the network thread, as in Game.accepts or a TickProbe");
    }
}
