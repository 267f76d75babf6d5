package dev.tactus.internal.gate;

import dev.tactus.internal.platform.Lane;

/** The four kinds of socket. Each stream sends its data to a data socket and hears back on a control socket. */
public enum SocketRole {
    /** The server's first port. */
    SERVER_DATA,
    /** The server's second port. */
    SERVER_CONTROL,
    /** The client's socket that talks to the server's second port. */
    CLIENT_DATA,
    /** The client's socket that talks to the server's first port. */
    CLIENT_CONTROL;

    boolean takesData() {
        return this == SERVER_DATA || this == CLIENT_DATA;
    }

    /** The term length of the stream that this socket serves. */
    int termBytes(Lane lane) {
        return this == SERVER_DATA || this == CLIENT_CONTROL
                ? StreamLayout.UP_TERM_BYTES
                : StreamLayout.downTermBytes(lane);
    }
}
