package dev.tactus.internal.gate;

/** The kinds of Aeron frame that the transport tells apart. */
public enum AeronFrameType {
    /** Anything else, to be counted and dropped. */
    INVALID,
    /** One whole message. */
    DATA,
    /** The unused end of a term. */
    PADDING,
    /** The sender's position, without a message. */
    HEARTBEAT,
    /** The sender has closed. */
    END,
    /** Offers a stream. */
    SETUP,
    /** The server's cookie, which is also the session id of the stream back. */
    COOKIE,
    /** A client asks for the {@link #SETUP} of the stream back. */
    SETUP_REQUEST,
    /** The receiver's position. */
    STATUS
}
