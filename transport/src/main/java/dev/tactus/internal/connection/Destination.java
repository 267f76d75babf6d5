package dev.tactus.internal.connection;

import dev.tactus.internal.platform.ChannelKey;
import java.nio.ByteBuffer;

/** Where one of a client's channels sends. Only the network thread uses it. */
interface Destination {
    /** Whether the channel can begin to open. The first true answer settles where it does. */
    boolean isReady();

    /** Whether a new channel would try another address. */
    default boolean hasAlternative() {
        return false;
    }

    /** Sends a frame, and returns whether the system took it. */
    boolean send(ByteBuffer frame);

    /** Sends a frame that opens the channel. */
    default void sendOpening(ByteBuffer frame) {
        send(frame);
    }

    /** The server has answered, and the channel is open. */
    default void onOpen() {}

    /** The channel has its key. */
    default void onSecured(int channelId, ChannelKey key) {}

    /** The channel has closed. */
    default void onClosed() {}
}
