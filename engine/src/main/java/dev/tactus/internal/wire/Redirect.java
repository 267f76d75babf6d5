package dev.tactus.internal.wire;

import dev.tactus.internal.codec.MessageHeaderEncoder;
import dev.tactus.internal.codec.RedirectDecoder;
import dev.tactus.internal.codec.RedirectEncoder;
import org.agrona.MutableDirectBuffer;

/**
 * Sends a client on to another server.
 *
 * @param serverKey that server's fingerprint, or empty if it has the sender's key
 */
public record Redirect(String address, String serverKey) {
    /** To a server with the sender's key. */
    public Redirect(String address) {
        this(address, "");
    }

    /** Reads and checks the message. */
    public static Redirect decode(RedirectDecoder in) {
        String address = Texts.receivedAddress(in.address());
        String serverKey = in.serverKey();
        return new Redirect(address, serverKey.isEmpty() ? "" : Texts.receivedFingerprint(serverKey));
    }

    /** Writes the message at offset 0, and returns its length. */
    public int encode(MutableDirectBuffer into) {
        return new RedirectEncoder()
                .wrapAndApplyHeader(into, 0, new MessageHeaderEncoder())
                .address(address)
                .serverKey(serverKey)
                .limit();
    }
}
