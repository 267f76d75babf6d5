package dev.tactus.internal.secure;

import static org.assertj.core.api.Assertions.assertThat;

import com.southernstorm.noise.protocol.CipherState;
import com.southernstorm.noise.protocol.CipherStatePair;
import com.southernstorm.noise.protocol.Noise;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.List;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;

class KeyExchangeTest {
    private final Identity client = Handshakes.identity(1);
    private final Identity server = Handshakes.identity(2);

    @Test
    void eachSideLearnsTheOthersFingerprint() {
        List<KeyExchange> sides = Handshakes.exchange(client, server);
        assertThat(sides.get(0).peerFingerprint())
                .isEqualTo(server.fingerprint())
                .hasSize(32);
        assertThat(sides.get(1).peerFingerprint())
                .isEqualTo(client.fingerprint())
                .isNotEqualTo(server.fingerprint());
    }

    @Test
    void aPacketIsStandardChaCha20Poly1305WithLaneAndNumberAsItsNonceAndItsPositionAssociated()
            throws GeneralSecurityException {
        byte[] key = new byte[32];
        CipherState state = Noise.createCipher("ChaChaPoly");
        state.initializeKey(key, 0);
        byte[] packet = new byte[5 + PacketCipher.TAG_BYTES];
        new PacketCipher(new CipherStatePair(state, state), 0).lane(3).seal(0x1_0000_0002L, 0x120, packet, 0, 5);

        Cipher reference = Cipher.getInstance("ChaCha20-Poly1305");
        byte[] nonce = HexFormat.of().parseHex("00000000" + "020000000100" + "0300");
        reference.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "ChaCha20"), new IvParameterSpec(nonce));
        reference.updateAAD(HexFormat.of().parseHex("2001000000000000"));
        assertThat(packet).isEqualTo(reference.doFinal(new byte[5]));
    }

    @Test
    void aChannelsTagHoldsForOneValueLaneAndDirection() {
        List<PacketCipher> ends = Handshakes.ciphers();
        PacketCipher receiver = ends.get(1);
        long tag = ends.get(0).ownTag(7);

        assertThat(tag)
                .isEqualTo(receiver.peerTag(7))
                .isNotIn(receiver.peerTag(8), receiver.lane(1).peerTag(7), receiver.ownTag(7));
    }
}
