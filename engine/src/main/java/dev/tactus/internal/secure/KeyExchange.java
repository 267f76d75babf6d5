package dev.tactus.internal.secure;

import com.southernstorm.noise.protocol.HandshakeState;
import dev.tactus.internal.wire.Protocol;
import java.security.GeneralSecurityException;
import java.util.Arrays;

/**
 * One side of a Noise XX handshake, with the Hello as its prologue. Each step takes about a millisecond, so it runs as
 * handshake work, on one thread at a time. After a failed step the exchange cannot be used.
 */
public final class KeyExchange {
    /** The length of each message, by step. */
    private static final int[] MESSAGE_BYTES = {0, 32, 96, 64};

    private final HandshakeState noise;

    /** Starts the client's or the server's side. */
    public KeyExchange(Identity identity, boolean client) throws GeneralSecurityException {
        noise = new HandshakeState(
                "Noise_XX_25519_ChaChaPoly_SHA256", client ? HandshakeState.INITIATOR : HandshakeState.RESPONDER);
        identity.copyTo(noise.getLocalKeyPair());
        byte[] prologue = HandshakeMessage.hello(Protocol.VERSION);
        noise.setPrologue(prologue, 0, prologue.length);
        noise.start();
    }

    static boolean isMessage(int step, int length) {
        return step >= 1 && step < MESSAGE_BYTES.length && MESSAGE_BYTES[step] == length;
    }

    /** This side's next message. */
    public byte[] write() throws GeneralSecurityException {
        byte[] message = new byte[128];
        return Arrays.copyOf(message, noise.writeMessage(message, 0, null, 0, 0));
    }

    /** Takes the peer's next message. */
    public void read(byte[] message) throws GeneralSecurityException {
        noise.readMessage(message, 0, message.length, new byte[0], 0);
    }

    /** The fingerprint of the key that the peer has proved to hold. */
    public String peerFingerprint() {
        return Identity.fingerprintOf(noise.getRemotePublicKey());
    }

    /** What both ends of this link share, and no other link has. Call it after the last message. */
    public byte[] handshakeHash() {
        return noise.getHandshakeHash().clone();
    }

    /** Ends the exchange, and wipes its secrets. */
    public PacketCipher finish() {
        PacketCipher cipher = new PacketCipher(noise.split(), 0);
        noise.destroy();
        return cipher;
    }
}
