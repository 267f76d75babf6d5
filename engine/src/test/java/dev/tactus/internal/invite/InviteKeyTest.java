package dev.tactus.internal.invite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.secure.DerivedSecrets;
import dev.tactus.internal.secure.Identity;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class InviteKeyTest {
    private static final String SERVER = "0123456789abcdef0123456789abcdef";
    private static final InviteKey OWNER = InviteKey.ofOwner(new byte[32], "");

    @Test
    void aPublicKeyIsThatOfTheFirstTestOfRfc8032() {
        byte[] secret = HexFormat.of().parseHex("9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60");

        assertThat(HexFormat.of().formatHex(Ed25519.publicKeyOf(secret)))
                .isEqualTo("d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a");
    }

    /** Hosts have given their codes to friends, so the derivation must not change. */
    @Test
    void aServerKeyAlwaysGivesTheSameCode() {
        byte[] secret = DerivedSecrets.of(new Identity(new byte[32]), "invite", "arena", 7777, 0);

        assertThat(InviteKey.ofOwner(secret, "").code()).hasToString("2WKR-668H-5XWX-5M6R-QFQK");
    }

    @Test
    void noPartOfASuccessorsProofCanBeChanged() {
        byte[] bytes = prove(InviteKey.fromGrant(OWNER.grant(1, 1000))).bytes();
        assertThat(new InviteProof(bytes).isSigned()).isTrue();

        // The fingerprint, the digest, the signature, the owner's key, and the successor's key, expiry and signature.
        for (int place : new int[] {0, 16, 32, 98, 130, 162, 166}) {
            byte[] changed = bytes.clone();
            changed[place] ^= 1;
            assertThat(new InviteProof(changed).isSigned()).as("byte " + place).isFalse();
        }
    }

    @Test
    void aSuccessorCannotProlongItsRight() {
        InviteKey first = InviteKey.fromGrant(OWNER.grant(1, 1000));

        assertThat(prove(OWNER).expiresS()).isEqualTo(Long.MAX_VALUE);
        assertThat(prove(InviteKey.fromGrant(first.grant(1, 2000))).expiresS()).isEqualTo(1000);
    }

    @Test
    void anInviteCanBeHandedOnWithoutEnd() {
        InviteKey key = OWNER;
        for (int i = 0; i < 10; i++) {
            key = InviteKey.fromGrant(key.grant(i, 1000));
        }
        InviteProof proof = prove(key);

        assertThat(proof.isSigned()).isTrue();
        assertThat(proof.code()).isEqualTo(OWNER.code());
        assertThat(proof.bytes()).hasSize(InviteProof.MAX_BYTES);
        assertThat(key.grant(0, 1000)).hasSize(InviteKey.MAX_GRANT_BYTES);
    }

    private static InviteProof prove(InviteKey key) {
        return key.prove(SERVER, new byte[InviteProof.CLAIM_DIGEST_BYTES], 0);
    }
}
