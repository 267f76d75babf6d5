package dev.tactus.internal.invite;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.internal.relaycodec.GrantDecoder;
import dev.tactus.internal.relaycodec.GrantEncoder;
import dev.tactus.internal.secure.DerivedSecrets;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Arrays;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * The right to hold an invite: its owner's, or a successor's. The owner's key lasts as long as its server key, so it is
 * never handed on. A successor gets a key of its own, signed by the holder's and with an expiry. Immutable. The methods
 * that make or use a key take a millisecond or two.
 */
public final class InviteKey {
    private static final int FIXED_BYTES = GrantDecoder.BLOCK_LENGTH + 2;

    /** The length of the longest grant. */
    public static final int MAX_GRANT_BYTES = FIXED_BYTES + KeyChain.MAX_BYTES;

    private final byte[] privateKey;
    private final KeyChain chain;
    private final byte[] permit;

    private InviteKey(byte[] privateKey, KeyChain chain, byte[] permit) {
        this.privateKey = privateKey;
        this.chain = chain;
        this.permit = permit;
    }

    /**
     * The owner's key.
     *
     * @param privateKey 32 secret bytes, from which the code follows
     * @param relaySecret what the relay asks of its hosts, or the empty string
     */
    public static InviteKey ofOwner(byte[] privateKey, String relaySecret) {
        KeyChain chain = new KeyChain(Ed25519.publicKeyOf(privateKey));
        return new InviteKey(privateKey.clone(), chain, permit(relaySecret, chain.code()));
    }

    /**
     * A successor's key, from what {@link #grant} gave. The relay checks its signatures.
     *
     * @throws dev.tactus.internal.wire.MalformedException if the bytes have another form
     */
    public static InviteKey fromGrant(byte[] bytes) {
        require(bytes.length >= FIXED_BYTES, "an invite's grant that is cut short");
        GrantDecoder grant = new GrantDecoder()
                .wrap(new UnsafeBuffer(bytes), 0, GrantDecoder.BLOCK_LENGTH, GrantDecoder.SCHEMA_VERSION);
        byte[] privateKey = new byte[Ed25519.KEY_BYTES];
        byte[] permit = new byte[GrantDecoder.permitLength()];
        grant.getPrivateKey(privateKey, 0);
        grant.getPermit(permit, 0);
        require(grant.chainLength() == bytes.length - FIXED_BYTES, "an invite's grant with a wrong length");
        return new InviteKey(privateKey, new KeyChain(Arrays.copyOfRange(bytes, FIXED_BYTES, bytes.length)), permit);
    }

    /**
     * What shows a relay that the owner of an invite knows the relay's secret. It is of no use without the invite's key,
     * so it may travel in clear and go to a successor.
     */
    public static byte[] permit(String relaySecret, InviteCode code) {
        if (relaySecret.isEmpty()) {
            return new byte[GrantDecoder.permitLength()];
        }
        byte[] secret = Normalizer.normalize(relaySecret, Normalizer.Form.NFKC).getBytes(StandardCharsets.UTF_8);
        return Arrays.copyOf(DerivedSecrets.of(secret, "relay permit", code), GrantDecoder.permitLength());
    }

    /** This invite's {@linkplain #permit(String, InviteCode) permit}. */
    public byte[] permit() {
        return permit.clone();
    }

    /** The invite's code, which is the same in every generation. */
    public InviteCode code() {
        return chain.code();
    }

    /** How many times the invite has been handed on: 0 for its owner. */
    public int generation() {
        return chain.generation();
    }

    /**
     * What a successor needs to claim the invite. It is secret. The eighth generation hands on its own key, since no
     * longer chain fits a datagram.
     *
     * @param grantId differs for each successor, and is how the holder names it to the relay
     * @param expiresS in seconds since 1970, by the relay's clock
     */
    public byte[] grant(long grantId, long expiresS) {
        if (generation() == KeyChain.MAX_GENERATION) {
            return encodeGrant(privateKey, chain.bytes());
        }
        byte[] nextKey = DerivedSecrets.of(privateKey, "successor", grantId, expiresS);
        return encodeGrant(
                nextKey,
                chain.extend(privateKey, Ed25519.publicKeyOf(nextKey), grantId, expiresS)
                        .bytes());
    }

    private byte[] encodeGrant(byte[] key, byte[] keys) {
        byte[] bytes = new byte[FIXED_BYTES + keys.length];
        new GrantEncoder()
                .wrap(new UnsafeBuffer(bytes), 0)
                .putPrivateKey(key, 0)
                .putPermit(permit, 0)
                .putChain(keys, 0, keys.length);
        return bytes;
    }

    /** States at the relay's time that this server holds the invite, for the registration with this digest. */
    public InviteProof prove(String serverFingerprint, byte[] claimDigest, long nowS) {
        return InviteProof.sign(chain, privateKey, serverFingerprint, claimDigest, nowS);
    }
}
