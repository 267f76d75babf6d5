package dev.tactus.internal.server;

import dev.tactus.internal.platform.Receiver;

/** One channel of the server and whatever stands behind it. Its times are the server's. */
interface Visitor extends Receiver {
    /** Does what is due, and returns when to call again. It is also called after each tick and each datagram. */
    long service(long nowNs);

    /** Whether the channel has been released. */
    boolean isClosed();
}
