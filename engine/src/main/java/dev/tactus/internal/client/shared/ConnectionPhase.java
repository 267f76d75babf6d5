package dev.tactus.internal.client.shared;

/**
 * Where a client's network thread stands. {@link ConnectionState} makes only the transitions that {@link #canBecome}
 * allows.
 */
public enum ConnectionPhase {
    /** The server has not yet admitted the client. */
    CONNECTING,
    /** The server has welcomed the current connection. Each further match brings another welcome. */
    CONNECTED,
    /** A welcomed connection was lost, and no later one has been welcomed. */
    RECONNECTING,
    /** The client has ended, and waits for the server to acknowledge its last inputs and its goodbye. */
    LEAVING,
    /** The client has ended, and closes its channels the next time that it works. */
    STOPPING,
    /** Every channel is closed. */
    STOPPED;

    /** Whether the client still tries to be in a match. */
    public boolean isOpen() {
        return this == CONNECTING || this == CONNECTED || this == RECONNECTING;
    }

    boolean canBecome(ConnectionPhase next) {
        return switch (next) {
            case CONNECTING -> false;
            case CONNECTED, LEAVING -> isOpen();
            case RECONNECTING -> this == CONNECTED;
            case STOPPING -> isOpen() || this == LEAVING;
            case STOPPED -> !isOpen();
        };
    }
}
