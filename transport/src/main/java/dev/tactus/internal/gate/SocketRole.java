package dev.tactus.internal.gate;

/** Which end of a channel a socket serves. */
public enum SocketRole {
    SERVER,
    CLIENT;

    /** How far beyond this end's last status the peer may send. A client's window lets a snapshot flow at full rate. */
    public int windowBytes() {
        return this == SERVER ? 32 * 1024 : 2 * 1024 * 1024;
    }

    /** The other end. */
    public SocketRole peer() {
        return this == SERVER ? CLIENT : SERVER;
    }
}
