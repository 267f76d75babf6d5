package dev.tactus.internal.relay;

import java.util.concurrent.Executor;
import org.agrona.DirectBuffer;

/** What a host's or guest's end of the relay's protocol needs from its platform. */
public interface RelayPort {
    /** Sends a datagram to the relay from the peer's one socket. It may be lost, as while the relay's name is looked up. */
    void send(DirectBuffer buffer, int offset, int length);

    /** A number that nobody can guess. */
    long randomLong();

    /** Where signatures are made and checked, so that they delay no tick. */
    Executor keyWork();
}
