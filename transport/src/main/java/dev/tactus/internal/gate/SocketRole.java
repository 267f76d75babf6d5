package dev.tactus.internal.gate;

import dev.tactus.internal.platform.Lane;

/** Which end of a channel a socket serves. */
public enum SocketRole {
    SERVER,
    CLIENT;

    /** The term length of the stream that this end receives. */
    public int inboundTermBytes(Lane lane) {
        return this == SERVER ? StreamLayout.UP_TERM_BYTES : StreamLayout.downTermBytes(lane);
    }

    /** The term length of the stream that this end sends. */
    public int outboundTermBytes(Lane lane) {
        return peer().inboundTermBytes(lane);
    }

    /** The other end. */
    public SocketRole peer() {
        return this == SERVER ? CLIENT : SERVER;
    }
}
