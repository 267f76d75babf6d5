package dev.tactus.internal.secure;

import com.nimbusds.srp6.SRP6ClientCredentials;
import com.nimbusds.srp6.SRP6ClientSession;
import com.nimbusds.srp6.SRP6CryptoParams;
import com.nimbusds.srp6.SRP6Exception;
import com.nimbusds.srp6.SRP6ServerSession;
import com.nimbusds.srp6.SRP6VerifierGenerator;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One side of SRP-6a, in which client and server show each other that they know the password. An onlooker learns nothing,
 * and a false peer can test one guess. The salt is the hash of the link's Noise handshake, so an exchange that is passed
 * on to another link fails. A step takes a millisecond or two, so it runs as handshake work, on one thread at a time.
 *
 * <p>The arithmetic is that of the Nimbus library, with SHA-256, the 2,048-bit group of RFC 5054 and secret exponents
 * of 256 bits. The password is the UTF-8 of its form NFKC, and the salt has no leading zero bytes.
 */
public final class PasswordExchange {
    static final int NUMBER_BYTES = 256;
    static final int EVIDENCE_BYTES = 32;

    private static final SRP6CryptoParams GROUP = SRP6CryptoParams.getInstance(8 * NUMBER_BYTES, "SHA-256");
    private static final String USER = "tactus";

    private final String password;
    private final BigInteger salt;
    private final byte[] exponent = new byte[32];
    private @Nullable SRP6ClientSession client;
    private @Nullable SRP6ServerSession server;

    /** Prepares either side. Passwords that differ only in their Unicode form are the same. */
    public PasswordExchange(String password, byte[] handshakeHash, Consumer<byte[]> randomBytes) {
        this.password = Normalizer.normalize(password, Normalizer.Form.NFKC);
        salt = new BigInteger(1, handshakeHash);
        randomBytes.accept(exponent);
    }

    /** The server's challenge. */
    public byte[] challenge() {
        BigInteger verifier = new SRP6VerifierGenerator(GROUP).generateVerifier(salt, password);
        server = new SeededServerSession(new Exponent(exponent));
        return encode(server.step1(USER, salt, verifier), NUMBER_BYTES);
    }

    /** The client's proof, or empty if no honest server would send this challenge. */
    public Optional<byte[]> prove(byte[] challenge) {
        try {
            client = new SeededClientSession(new Exponent(exponent));
            client.step1(USER, password);
            SRP6ClientCredentials proof = client.step2(GROUP, salt, new BigInteger(1, challenge));
            return Optional.of(ByteBuffer.allocate(NUMBER_BYTES + EVIDENCE_BYTES)
                    .put(encode(proof.A, NUMBER_BYTES))
                    .put(encode(proof.M1, EVIDENCE_BYTES))
                    .array());
        } catch (SRP6Exception e) {
            return Optional.empty();
        }
    }

    /** The server's confirmation, or empty if the client does not know the password. */
    public Optional<byte[]> confirm(byte[] proof) {
        try {
            BigInteger evidence = Objects.requireNonNull(server)
                    .step2(
                            new BigInteger(1, proof, 0, NUMBER_BYTES),
                            new BigInteger(1, proof, NUMBER_BYTES, EVIDENCE_BYTES));
            return Optional.of(encode(evidence, EVIDENCE_BYTES));
        } catch (SRP6Exception e) {
            return Optional.empty();
        }
    }

    /** Whether the server knows the password. This step is one hash, so any thread may take it. */
    public boolean isConfirmedBy(byte[] confirmation) {
        try {
            Objects.requireNonNull(client).step3(new BigInteger(1, confirmation));
            return true;
        } catch (SRP6Exception e) {
            return false;
        }
    }

    private static byte[] encode(BigInteger number, int length) {
        // With the bit above set, the array has one surplus byte whatever the number's size.
        return Arrays.copyOfRange(number.setBit(8 * length).toByteArray(), 1, length + 1);
    }

    /**
     * Hands the library its secret exponent, from the platform's randomness, which a simulation seeds. It has the 256 bits
     * that RFC 5054 asks for: the 2,048 that the library would draw cost several times as much.
     */
    private static final class Exponent extends SecureRandom {
        private static final long serialVersionUID = 1;

        private final byte[] value;

        Exponent(byte[] value) {
            super(null, null);
            this.value = value;
        }

        @Override
        public void nextBytes(byte[] into) {
            Arrays.fill(into, (byte) 0);
            System.arraycopy(value, 0, into, into.length - value.length, value.length);
        }
    }

    private static final class SeededClientSession extends SRP6ClientSession {
        private static final long serialVersionUID = 1;

        SeededClientSession(SecureRandom source) {
            random = source;
        }
    }

    private static final class SeededServerSession extends SRP6ServerSession {
        private static final long serialVersionUID = 1;

        SeededServerSession(SecureRandom source) {
            super(GROUP);
            random = source;
        }
    }
}
