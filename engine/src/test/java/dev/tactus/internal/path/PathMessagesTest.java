package dev.tactus.internal.path;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.path.PathMessages.Kind;
import dev.tactus.internal.platform.ExtensionFrame;
import dev.tactus.internal.secure.Handshakes;
import dev.tactus.internal.secure.PacketCipher;
import java.net.InetSocketAddress;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

class PathMessagesTest {
    private static final int NUMBER_OFFSET = 12;
    private static final int SEALED_OFFSET = 20;

    private final List<PacketCipher> ciphers = Handshakes.ciphers();
    private final PathKey guest = new PathKey(7, ciphers.get(0));
    private final PathKey host = new PathKey(7, ciphers.get(1));
    private final PathMessages messages = new PathMessages();

    @Test
    void anOfferCarriesItsFirstEightAddresses() {
        List<InetSocketAddress> both =
                List.of(new InetSocketAddress("192.0.2.1", 65_535), new InetSocketAddress("2001:db8::1", 1));

        assertThat(read(written(messages.writeOffer(guest, both)))).isEqualTo(Kind.OFFER);
        assertThat(messages.addresses()).isEqualTo(both);
        assertThat(read(written(messages.writeOffer(guest, Collections.nCopies(20, both.get(0))))))
                .isEqualTo(Kind.OFFER);
        assertThat(messages.addresses()).hasSize(8);
    }

    @Test
    void aLateMessageIsTakenOnceAndAVeryLateOneNever() {
        byte[] oldest = probe();
        byte[] late = probe();
        for (int i = 0; i < 63; i++) {
            assertThat(read(probe())).isEqualTo(Kind.PROBE);
        }

        assertThat(read(late)).isEqualTo(Kind.PROBE);
        assertThat(read(late)).isEqualTo(Kind.INVALID);
        assertThat(read(oldest)).isEqualTo(Kind.INVALID);
    }

    @Test
    void aChangedBitOrAMessageSentBackIsInvalid() {
        byte[] probe = probe();
        for (int bit = NUMBER_OFFSET * Byte.SIZE; bit < probe.length * Byte.SIZE; bit++) {
            byte[] changed = probe.clone();
            changed[bit / Byte.SIZE] ^= (byte) (1 << bit % Byte.SIZE);
            assertThat(read(changed)).as("bit %d", bit).isEqualTo(Kind.INVALID);
        }
        assertThat(messages.read(guest, new UnsafeBuffer(probe), 0, probe.length))
                .isEqualTo(Kind.INVALID);
        assertThat(read(probe)).isEqualTo(Kind.PROBE);
    }

    /** A peer has the key, so it can seal anything. Small bytes make templates, lengths and counts that nearly fit. */
    @Test
    void noSealedBytesThrowOrMakeAnEchoLongerThanItsProbe() {
        SplittableRandom random = new SplittableRandom(1);
        Set<Kind> kinds = EnumSet.noneOf(Kind.class);
        for (int run = 0; run < 30_000; run++) {
            byte[] plain = new byte[2 + random.nextInt(random.nextBoolean() ? 30 : 1115)];
            random.nextBytes(plain);
            for (int i = 0; i < Math.min(4, plain.length); i++) {
                plain[i] = (byte) random.nextInt(random.nextInt(4) == 0 ? 256 : i % 2 == 0 ? 20 : 10);
            }
            byte[] datagram = new byte[SEALED_OFFSET + plain.length + PacketCipher.TAG_BYTES];
            long number = guest.seal(plain, plain.length, datagram, SEALED_OFFSET);
            new UnsafeBuffer(datagram).putLong(NUMBER_OFFSET, number, ByteOrder.LITTLE_ENDIAN);

            Kind kind = read(datagram);

            kinds.add(kind);
            if (kind == Kind.PROBE) {
                assertThat(messages.writeEcho(host, messages.token(), datagram.length))
                        .isEqualTo(datagram.length);
            }
            assertThat(messages.addresses()).hasSizeLessThanOrEqualTo(PathMessages.MAX_ADDRESSES);
        }
        assertThat(kinds).containsExactly(Kind.values());
    }

    private byte[] probe() {
        return written(messages.writeProbe(guest, 5, PathMessages.SMALL_BYTES));
    }

    private byte[] written(int length) {
        assertThat(ExtensionFrame.of(messages.out, 0, length)).isEqualTo(ExtensionFrame.PATH);
        return Arrays.copyOf(messages.out.byteArray(), length);
    }

    private Kind read(byte[] datagram) {
        assertThat(PathMessages.hasValidLength(datagram.length)).isTrue();
        return messages.read(host, new UnsafeBuffer(datagram), 0, datagram.length);
    }
}
