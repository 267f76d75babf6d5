package dev.tactus.internal.connection;

import dev.tactus.internal.platform.ExtensionFrame;
import java.nio.ByteBuffer;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Holds one of the engine's datagrams in the form that a socket takes. Not thread-safe. */
final class SendBuffer {
    private final ByteBuffer bytes = ByteBuffer.allocateDirect(ExtensionFrame.MAX_BYTES);
    private final UnsafeBuffer view = new UnsafeBuffer(bytes);

    ByteBuffer fill(DirectBuffer datagram, int offset, int length) {
        view.putBytes(0, datagram, offset, length);
        return bytes.limit(length).position(0);
    }
}
