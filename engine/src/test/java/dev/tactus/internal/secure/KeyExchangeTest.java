package dev.tactus.internal.secure;

import static org.assertj.core.api.Assertions.assertThat;

import com.southernstorm.noise.protocol.CipherState;
import com.southernstorm.noise.protocol.CipherStatePair;
import com.southernstorm.noise.protocol.Noise;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.List;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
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
    void aPacketIsStandardAesGcmUnderItsLanesKeyWithNumberAndPositionAsItsNonce() throws GeneralSecurityException {
        byte[] exchanged = new byte[32];
        CipherState state = Noise.createCipher("ChaChaPoly");
        state.initializeKey(exchanged, 0);
        byte[] packet = new byte[5 + PacketCipher.TAG_BYTES];
        new PacketCipher(new CipherStatePair(state, state), 0)
                .lane(3)
                .seal(0x1_0000_0002L, 0x7_0000_0120L, new byte[5], 5, packet, 0);

        Cipher derivation = Cipher.getInstance("ChaCha20-Poly1305");
        byte[] lane = HexFormat.of().parseHex("00000000" + "000000000000" + "0300");
        derivation.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(exchanged, "ChaCha20"), new IvParameterSpec(lane));
        SecretKeySpec key = new SecretKeySpec(derivation.doFinal(new byte[16]), 0, 16, "AES");
        Cipher reference = Cipher.getInstance("AES/GCM/NoPadding");
        byte[] nonce = HexFormat.of().parseHex("020000000100" + "200100000700");
        reference.init(Cipher.ENCRYPT_MODE, key, new GCMParameterSpec(128, nonce));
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
