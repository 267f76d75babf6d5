package dev.tactus.internal.gate;

import static dev.tactus.rig.RawFrameClient.STREAM;
import static dev.tactus.rig.RawFrameClient.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.rig.RawFrameClient;
import io.aeron.protocol.DataHeaderFlyweight;
import io.aeron.protocol.HeaderFlyweight;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class AeronFrameParserTest {
    @SuppressWarnings("ArrayRecordComponent") // Samples are never compared.
    record Sample(AeronFrameType frame, SocketRole port, byte[] bytes) {}

    static List<Sample> honest() {
        AeronFrameWriter writer = new AeronFrameWriter();
        byte[] padding = RawFrameClient.data(1, 2, StreamLayout.UP_TERM_BYTES - 64, 0);
        new HeaderFlyweight(new UnsafeBuffer(padding))
                .headerType(HeaderFlyweight.HDR_TYPE_PAD)
                .frameLength(64);
        short end = DataHeaderFlyweight.BEGIN_END_AND_EOS_FLAGS;
        short whole = DataHeaderFlyweight.BEGIN_AND_END_FLAGS;
        return List.of(
                new Sample(AeronFrameType.DATA, SocketRole.SERVER_DATA, RawFrameClient.data(1, 2, 64, 100)),
                new Sample(
                        AeronFrameType.DATA,
                        SocketRole.CLIENT_DATA,
                        RawFrameClient.data(1, 2, 128 * 1024 - 1184, 1152)),
                new Sample(AeronFrameType.PADDING, SocketRole.SERVER_DATA, padding),
                new Sample(
                        AeronFrameType.HEARTBEAT,
                        SocketRole.SERVER_DATA,
                        bytes(writer.heartbeat(1, STREAM, 2, 64, whole))),
                new Sample(AeronFrameType.END, SocketRole.CLIENT_DATA, bytes(writer.heartbeat(1, STREAM, 2, 64, end))),
                new Sample(AeronFrameType.SETUP, SocketRole.SERVER_DATA, bytes(writer.upSetup(1, STREAM, 2, 3))),
                new Sample(
                        AeronFrameType.SETUP,
                        SocketRole.CLIENT_DATA,
                        bytes(writer.downSetup(1, STREAM, 2, 128 * 1024))),
                new Sample(AeronFrameType.COOKIE, SocketRole.CLIENT_CONTROL, bytes(writer.cookie(1, STREAM, 3))),
                new Sample(
                        AeronFrameType.SETUP_REQUEST, SocketRole.SERVER_CONTROL, bytes(writer.setupRequest(1, STREAM))),
                new Sample(
                        AeronFrameType.STATUS,
                        SocketRole.SERVER_CONTROL,
                        bytes(writer.status(1, STREAM, 2, 64 * 1024))));
    }

    @ParameterizedTest
    @MethodSource("honest")
    void anHonestFramePassesAtItsOwnLengthOnly(Sample sample) {
        for (int length = 0; length < 1300; length++) {
            AeronFrameType expected = length == sample.bytes.length ? sample.frame : AeronFrameType.INVALID;
            assertThat(check(Arrays.copyOf(sample.bytes, length), sample.port)).isEqualTo(expected);
        }
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "a term of 1 GiB, SETUP, 28, 1073741824",
        "a term of the other direction, SETUP, 28, 262144",
        "another MTU, SETUP, 32, 1408",
        "another stream, SETUP, 16, 1",
        "a start in mid-term, SETUP, 8, 64",
        "a frame longer than its datagram, DATA, 0, 161",
        "a frame that leaves room for a second, DATA, 0, 128",
        "a negative frame length, DATA, 0, -1",
        "a frame across the end of the term, DATA, 8, 65504",
        "a negative offset, DATA, 8, -32",
        "an unaligned offset, DATA, 8, 8",
        "a fragment, DATA, 4, 98304",
        "another version, DATA, 4, 114689",
        "padding short of the end of the term, PADDING, 8, 0",
        "a larger window, STATUS, 24, 1048576",
    })
    void drops(String what, AeronFrameType kind, int offset, int value) {
        Sample sample =
                honest().stream().filter(each -> each.frame == kind).findFirst().orElseThrow();
        new UnsafeBuffer(sample.bytes).putInt(offset, value, ByteOrder.LITTLE_ENDIAN);

        assertThat(check(sample.bytes, sample.port)).as(what).isEqualTo(AeronFrameType.INVALID);
    }

    @Test
    void dropsNaksEverywhereAndSetupRequestsAtAClient() {
        assertThat(SocketRole.values())
                .allMatch(port -> check(RawFrameClient.nak(1, 2), port) == AeronFrameType.INVALID);
        assertThat(check(bytes(new AeronFrameWriter().setupRequest(1, STREAM)), SocketRole.CLIENT_CONTROL))
                .isEqualTo(AeronFrameType.INVALID);
    }

    private static AeronFrameType check(byte[] datagram, SocketRole port) {
        return AeronFrameParser.check(new UnsafeBuffer(datagram), datagram.length, port);
    }
}
