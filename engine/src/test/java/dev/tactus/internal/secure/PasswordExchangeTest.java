package dev.tactus.internal.secure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class PasswordExchangeTest {
    private final byte[] link = handshakeHash();

    @Test
    void bothSidesProveTheSamePassword() {
        PasswordExchange client = side("sesame", link, 1);
        PasswordExchange server = side("sesame", link, 2);

        byte[] confirmation =
                server.confirm(client.prove(server.challenge()).orElseThrow()).orElseThrow();

        assertThat(client.isConfirmedBy(confirmation)).isTrue();
    }

    @Test
    void anotherPasswordFailsAndSoDoesAnExchangePassedOnToAnotherLink() {
        for (PasswordExchange client : List.of(side("Sesame", link, 1), side("sesame", handshakeHash(), 1))) {
            PasswordExchange server = side("sesame", link, 2);

            assertThat(server.confirm(client.prove(server.challenge()).orElseThrow()))
                    .isEmpty();
        }
    }

    @Test
    void aZeroThatWouldFixTheSecretIsRefusedByEitherSide() {
        PasswordExchange server = side("sesame", link, 2);
        byte[] challenge = server.challenge();

        assertThat(server.confirm(new byte[challenge.length + PasswordExchange.EVIDENCE_BYTES]))
                .isEmpty();
        assertThat(side("sesame", link, 1).prove(new byte[challenge.length])).isEmpty();
    }

    @Test
    void theMessagesFollowFromThePlatformsRandomnessAndNotFromThePasswordAlone() {
        byte[] challenge = side("sesame", link, 1).challenge();
        byte[] proof = side("sesame", link, 3).prove(challenge).orElseThrow();

        assertThat(challenge)
                .isEqualTo(side("sesame", link, 1).challenge())
                .isNotEqualTo(side("sesame", link, 2).challenge());
        assertThat(proof)
                .isEqualTo(side("sesame", link, 3).prove(challenge).orElseThrow())
                .isNotEqualTo(side("sesame", link, 4).prove(challenge).orElseThrow());
    }

    private static PasswordExchange side(String password, byte[] hash, long seed) {
        return new PasswordExchange(password, hash, new SplittableRandom(seed)::nextBytes);
    }

    private static byte[] handshakeHash() {
        List<KeyExchange> sides = Handshakes.exchange(Handshakes.identity(1), Handshakes.identity(2));
        assertThat(sides.get(0).handshakeHash()).isEqualTo(sides.get(1).handshakeHash());
        return sides.get(0).handshakeHash();
    }
}
