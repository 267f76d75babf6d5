package dev.tactus.internal.invite;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.internal.relaycodec.ProofDecoder;
import dev.tactus.internal.relaycodec.ProofEncoder;
import dev.tactus.internal.secure.Digests;
import java.util.Arrays;
import java.util.HexFormat;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * The signed statement that a server holds an invite. The relay checks it to register the host. A guest checks the same
 * bytes against its code and then pins the server's fingerprint, so the relay cannot pose as the host. Immutable.
 */
public final class InviteProof {
    private static final int FIXED_BYTES = ProofDecoder.BLOCK_LENGTH + 2;

    /** The length of a proof of the last generation. */
    public static final int MAX_BYTES = FIXED_BYTES + KeyChain.MAX_BYTES;

    /** The length of the digest that ties a proof to one registration. */
    public static final int CLAIM_DIGEST_BYTES = 16;

    private final byte[] bytes;
    private final byte[] claimDigest = new byte[CLAIM_DIGEST_BYTES];
    private final byte[] signature = new byte[Ed25519.SIGNATURE_BYTES];
    private final String serverFingerprint;
    private final long signedS;
    private final KeyChain chain;

    /**
     * Reads a proof, and checks no signature.
     *
     * @throws dev.tactus.internal.wire.MalformedException if the bytes have another form
     */
    public InviteProof(byte[] bytes) {
        require(bytes.length >= FIXED_BYTES, "an invite's proof that is cut short");
        this.bytes = bytes.clone();
        ProofDecoder proof = new ProofDecoder()
                .wrap(new UnsafeBuffer(bytes), 0, ProofDecoder.BLOCK_LENGTH, ProofDecoder.SCHEMA_VERSION);
        byte[] fingerprint = new byte[ProofDecoder.serverFingerprintLength()];
        proof.getServerFingerprint(fingerprint, 0);
        proof.getClaimDigest(claimDigest, 0);
        proof.getSignature(signature, 0);
        signedS = proof.signedS();
        require(proof.chainLength() == bytes.length - FIXED_BYTES, "an invite's proof with a wrong length");
        serverFingerprint = HexFormat.of().formatHex(fingerprint);
        chain = new KeyChain(Arrays.copyOfRange(bytes, FIXED_BYTES, bytes.length));
    }

    static InviteProof sign(
            KeyChain chain, byte[] privateKey, String serverFingerprint, byte[] claimDigest, long signedS) {
        byte[] bytes = new byte[FIXED_BYTES + chain.bytes().length];
        new ProofEncoder()
                .wrap(new UnsafeBuffer(bytes), 0)
                .putServerFingerprint(HexFormat.of().parseHex(serverFingerprint), 0)
                .putClaimDigest(claimDigest, 0)
                .signedS(signedS)
                .putSignature(Ed25519.sign(privateKey, statement(chain, serverFingerprint, claimDigest, signedS)), 0)
                .putChain(chain.bytes(), 0, chain.bytes().length);
        return new InviteProof(bytes);
    }

    /** Whether every signature holds. It takes a millisecond or two for each generation. */
    public boolean isSigned() {
        return Ed25519.verify(chain.lastKey(), statement(chain, serverFingerprint, claimDigest, signedS), signature)
                && chain.isSigned();
    }

    /** The invite that it speaks of. */
    public InviteCode code() {
        return chain.code();
    }

    /** The fingerprint of the server's key. */
    public String serverFingerprint() {
        return serverFingerprint;
    }

    /** Whether it was made for the registration with this digest. */
    public boolean isFor(byte[] digest) {
        return Arrays.equals(claimDigest, digest);
    }

    /** How many times the invite has been handed on: 0 for its owner. */
    public int generation() {
        return chain.generation();
    }

    /** The id of the grant by which the invite passed to this generation, from 1 to {@link #generation}. */
    public long grantId(int generation) {
        return chain.grantId(generation);
    }

    /** Whether it was made with the same key as another. */
    public boolean hasKeyOf(InviteProof other) {
        return generation() == other.generation() && chain.startsWith(other.chain);
    }

    /** Whether its key comes from a grant of the other's, directly or through further successors. */
    public boolean descendsFrom(InviteProof other) {
        return generation() > other.generation() && chain.startsWith(other.chain);
    }

    /** When a successor's right ends, in seconds since 1970 by the relay's clock. The owner's never does. */
    public long expiresS() {
        return chain.expiresS();
    }

    /** When it was made, in seconds since 1970 by the relay's clock. */
    public long signedS() {
        return signedS;
    }

    /** The proof as it travels. */
    public byte[] bytes() {
        return bytes.clone();
    }

    private static byte[] statement(KeyChain chain, String serverFingerprint, byte[] claimDigest, long signedS) {
        HexFormat hex = HexFormat.of();
        return Digests.ofValues(
                "holder", hex.formatHex(chain.bytes()), serverFingerprint, hex.formatHex(claimDigest), signedS);
    }
}
