package dev.tactus.internal.invite;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.internal.relaycodec.DelegationDecoder;
import dev.tactus.internal.relaycodec.DelegationEncoder;
import dev.tactus.internal.secure.Digests;
import java.util.Arrays;
import java.util.HexFormat;
import org.agrona.concurrent.UnsafeBuffer;

/** The owner's public invite key, and after it each successor's, signed by the key before. Immutable. */
final class KeyChain {
    static final int MAX_GENERATION = 8;
    static final int MAX_BYTES = Ed25519.KEY_BYTES + MAX_GENERATION * DelegationDecoder.BLOCK_LENGTH;

    private final byte[] bytes;

    /** Checks the form, and no signature. */
    KeyChain(byte[] bytes) {
        require(
                bytes.length >= Ed25519.KEY_BYTES
                        && bytes.length <= MAX_BYTES
                        && (bytes.length - Ed25519.KEY_BYTES) % DelegationDecoder.BLOCK_LENGTH == 0,
                "an invite's chain of keys with a wrong length");
        this.bytes = bytes;
    }

    byte[] bytes() {
        return bytes;
    }

    InviteCode code() {
        return InviteCode.ofId(Digests.ofValues("invite", HexFormat.of().formatHex(key(0))));
    }

    int generation() {
        return (bytes.length - Ed25519.KEY_BYTES) / DelegationDecoder.BLOCK_LENGTH;
    }

    /** The earliest expiry of any link, so that a successor cannot prolong what it was given. */
    long expiresS() {
        long earliest = Long.MAX_VALUE;
        for (int generation = 1; generation <= generation(); generation++) {
            earliest = Math.min(earliest, link(generation).expiresS());
        }
        return earliest;
    }

    long grantId(int generation) {
        return link(generation).grantId();
    }

    boolean startsWith(KeyChain other) {
        int length = other.bytes.length;
        return bytes.length >= length && Arrays.equals(bytes, 0, length, other.bytes, 0, length);
    }

    byte[] lastKey() {
        return key(generation());
    }

    /** This chain with one more link, signed with the private half of its last key. */
    KeyChain extend(byte[] privateKey, byte[] nextKey, long grantId, long expiresS) {
        byte[] longer = Arrays.copyOf(bytes, bytes.length + DelegationEncoder.BLOCK_LENGTH);
        DelegationEncoder link = new DelegationEncoder().wrap(new UnsafeBuffer(longer), bytes.length);
        link.putKey(nextKey, 0).grantId(grantId).expiresS(expiresS);
        link.putSignature(Ed25519.sign(privateKey, signedPart(longer, generation() + 1)), 0);
        return new KeyChain(longer);
    }

    boolean isSigned() {
        byte[] signature = new byte[Ed25519.SIGNATURE_BYTES];
        for (int generation = 1; generation <= generation(); generation++) {
            link(generation).getSignature(signature, 0);
            if (!Ed25519.verify(key(generation - 1), signedPart(bytes, generation), signature)) {
                return false;
            }
        }
        return true;
    }

    /** A link's signature covers all of the chain before it, so a link cannot be moved to another chain. */
    private static byte[] signedPart(byte[] chain, int generation) {
        int end = offset(generation) + DelegationDecoder.signatureEncodingOffset();
        return Digests.ofValues("successor", HexFormat.of().formatHex(chain, 0, end));
    }

    private byte[] key(int generation) {
        int start = generation == 0 ? 0 : offset(generation) + DelegationDecoder.keyEncodingOffset();
        return Arrays.copyOfRange(bytes, start, start + Ed25519.KEY_BYTES);
    }

    private DelegationDecoder link(int generation) {
        return new DelegationDecoder()
                .wrap(
                        new UnsafeBuffer(bytes),
                        offset(generation),
                        DelegationDecoder.BLOCK_LENGTH,
                        DelegationDecoder.SCHEMA_VERSION);
    }

    private static int offset(int generation) {
        return Ed25519.KEY_BYTES + (generation - 1) * DelegationDecoder.BLOCK_LENGTH;
    }
}
