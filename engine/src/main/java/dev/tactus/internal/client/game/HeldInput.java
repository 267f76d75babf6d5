package dev.tactus.internal.client.game;

import dev.tactus.game.Limits;
import dev.tactus.match.Client;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** What one local player holds, and how far that has got on its way to the server. */
final class HeldInput {
    final UnsafeBuffer bytes = new UnsafeBuffer(new byte[Limits.HELD_BYTES]);
    int length;

    /** When it changed, on the server's clock. */
    long timeNs;

    /** The id of a change that is kept back, or {@link Client#NOT_QUEUED}. */
    long deferredId = Client.NOT_QUEUED;

    /** Whether the server may hold something else. */
    boolean inDoubt;

    boolean isDeferred() {
        return deferredId != Client.NOT_QUEUED;
    }

    boolean matches(DirectBuffer buffer, int offset, int otherLength) {
        boolean same = otherLength == length;
        for (int i = 0; same && i < length; i++) {
            same = buffer.getByte(offset + i) == bytes.getByte(i);
        }
        return same;
    }
}
