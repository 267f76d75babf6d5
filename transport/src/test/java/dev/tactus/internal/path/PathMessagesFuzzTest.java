package dev.tactus.internal.path;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.tactus.internal.platform.ChannelKey;
import dev.tactus.internal.secure.PacketCipher;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.params.provider.MethodSource;

/** An admitted peer can seal anything, so the messages are fuzzed under a key that changes nothing. */
class PathMessagesFuzzTest {
    static Stream<byte[]> datagrams() {
        PathMessages messages = new PathMessages();
        List<InetSocketAddress> offered = List.of(new InetSocketAddress(InetAddress.getLoopbackAddress(), 1));
        return Stream.<ToIntFunction<PathKey>>of(
                        key -> messages.writeOffer(key, offered),
                        key -> messages.writeProbe(key, 5, PathMessages.SMALL_BYTES),
                        key -> messages.writeEcho(key, 5, PathMessages.LARGE_BYTES))
                .map(write -> Arrays.copyOf(messages.out.byteArray(), write.applyAsInt(newKey())));
    }

    @MethodSource("datagrams")
    @FuzzTest(maxDuration = "5m")
    void noMessageNamesTooManyAddressesOrDrawsALongerEcho(byte[] datagram) {
        if (datagram == null || !PathMessages.hasValidLength(datagram.length)) {
            return;
        }
        PathMessages messages = new PathMessages();

        if (messages.read(newKey(), new UnsafeBuffer(datagram), 0, datagram.length) == PathMessages.Kind.PROBE) {
            assertThat(messages.writeEcho(newKey(), messages.token(), datagram.length))
                    .isEqualTo(datagram.length);
        }
        assertThat(messages.addresses()).hasSizeLessThanOrEqualTo(PathMessages.MAX_ADDRESSES);
    }

    private static PathKey newKey() {
        return new PathKey(7, new ClearKey());
    }

    private static final class ClearKey implements ChannelKey {
        @Override
        public long ownTag(long value) {
            return 0;
        }

        @Override
        public long peerTag(long value) {
            return 0;
        }

        @Override
        public ChannelKey lane(int lane) {
            return this;
        }

        @Override
        public int seal(long number, long position, byte[] plain, int length, byte[] sealed, int offset) {
            System.arraycopy(plain, 0, sealed, offset, length);
            return length + PacketCipher.TAG_BYTES;
        }

        @Override
        public int open(long number, long position, byte[] sealed, int offset, int length, byte[] plain) {
            System.arraycopy(sealed, offset, plain, 0, length - PacketCipher.TAG_BYTES);
            return length - PacketCipher.TAG_BYTES;
        }
    }
}
