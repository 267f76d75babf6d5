package dev.tactus.internal.gate;

import static dev.tactus.internal.gate.SocketRole.CLIENT;
import static dev.tactus.internal.gate.SocketRole.SERVER;
import static dev.tactus.rig.RawFrameClient.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.platform.ChannelKey;
import dev.tactus.internal.platform.Lane;
import dev.tactus.rig.RawFrameClient;
import io.aeron.protocol.HeaderFlyweight;
import io.aeron.protocol.ResponseSetupFlyweight;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.EnumSet;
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
        byte[] setup = bytes(writer.setup(CLIENT, 1, Lane.MAIN, 3, false));
        byte[] oldCookie = Arrays.copyOf(setup, ResponseSetupFlyweight.HEADER_LENGTH);
        new ResponseSetupFlyweight(new UnsafeBuffer(oldCookie))
                .streamId(RawFrameClient.STREAM)
                .headerType(HeaderFlyweight.HDR_TYPE_RSP_SETUP)
                .frameLength(oldCookie.length);
        return List.of(
                new Sample(AeronFrameType.DATA, SERVER, RawFrameClient.data(1, 2, 64, 100)),
                new Sample(AeronFrameType.DATA, CLIENT, RawFrameClient.data(1, 2, 64 * 1024 - 1152, 1120)),
                new Sample(AeronFrameType.SETUP, SERVER, setup),
                new Sample(AeronFrameType.SETUP, CLIENT, bytes(writer.setup(SERVER, 1, Lane.BULK, 3, true))),
                new Sample(AeronFrameType.OTHER_VERSION, SERVER, RawFrameClient.with(setup, 20, 0x5443_0003)),
                new Sample(AeronFrameType.OTHER_VERSION, CLIENT, oldCookie),
                tagged(AeronFrameType.HEARTBEAT, SERVER),
                tagged(AeronFrameType.END, CLIENT),
                tagged(AeronFrameType.STATUS, SERVER),
                tagged(AeronFrameType.CHALLENGE, CLIENT),
                tagged(AeronFrameType.ECHO, SERVER));
    }

    private static Sample tagged(AeronFrameType type, SocketRole at) {
        return new Sample(type, at, bytes(new AeronFrameWriter().tagged(type, at.peer(), 1, Lane.MAIN, 1 << 20, -5)));
    }

    @Test
    void aTagCoversItsKindOfFrameAndIsReadWhereItWasWritten() {
        List<AeronFrameType> types = List.copyOf(EnumSet.range(AeronFrameType.HEARTBEAT, AeronFrameType.ECHO));

        assertThat(types.stream().map(type -> type.taggedValue(0))).doesNotHaveDuplicates();
        assertThat(types).allSatisfy(type -> {
            byte[] bytes = tagged(type, SERVER).bytes;
            assertThat(AeronFrameParser.tag(new UnsafeBuffer(bytes), bytes.length))
                    .isEqualTo(-5);
            assertThat(type.taggedValue(-1) >>> ChannelKey.VALUE_BITS).isZero();
        });
    }

    @ParameterizedTest
    @MethodSource("honest")
    void anHonestFramePassesAtItsOwnLengthOnlyAndATestOfSizeAlsoPadded(Sample sample) {
        int type = new HeaderFlyweight(new UnsafeBuffer(sample.bytes)).headerType();
        boolean testsSize = type == HeaderFlyweight.HDR_TYPE_SETUP || type == HeaderFlyweight.HDR_TYPE_RTTM;
        List<Integer> lengths = testsSize ? List.of(40, 1152) : List.of(sample.bytes.length);
        for (int length = 0; length < 1300; length++) {
            AeronFrameType expected = lengths.contains(length) ? sample.frame : AeronFrameType.INVALID;
            assertThat(check(Arrays.copyOf(sample.bytes, length), sample.port)).isEqualTo(expected);
        }
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "a term of 1 GiB, SETUP, 28, 1073741824",
        "a longer term, SETUP, 28, 262144",
        "another MTU, SETUP, 32, 1408",
        "another stream, SETUP, 16, 1",
        "a start in mid-term, SETUP, 8, 64",
        "a frame longer than its datagram, DATA, 0, 133",
        "a frame that leaves room for a second, DATA, 0, 128",
        "a negative frame length, DATA, 0, -1",
        "a frame across the end of the term, DATA, 8, 65504",
        "a negative offset, DATA, 8, -32",
        "an unaligned offset, DATA, 8, 8",
        "a fragment, DATA, 4, 98304",
        "another version, DATA, 4, 114689",
        "padding, DATA, 4, 49152",
        "a first term that names no version, SETUP, 20, 2",
        "a challenge too wide for its tag, ECHO, 20, 4096",
        "a larger window, STATUS, 24, 4194304",
    })
    void drops(String what, AeronFrameType kind, int offset, int value) {
        Sample sample =
                honest().stream().filter(each -> each.frame == kind).findFirst().orElseThrow();
        new UnsafeBuffer(sample.bytes).putInt(offset, value, ByteOrder.LITTLE_ENDIAN);

        assertThat(check(sample.bytes, sample.port)).as(what).isEqualTo(AeronFrameType.INVALID);
    }

    @Test
    void dropsNaksAndTheFramesThatThisEndSendsItself() {
        assertThat(SocketRole.values()).allMatch(at -> check(RawFrameClient.nak(1), at) == AeronFrameType.INVALID);
        assertThat(honest())
                .filteredOn(sample -> !EnumSet.of(AeronFrameType.DATA, AeronFrameType.HEARTBEAT, AeronFrameType.END)
                        .contains(sample.frame))
                .allMatch(sample -> check(sample.bytes, sample.port.peer()) == AeronFrameType.INVALID);
    }

    private static AeronFrameType check(byte[] datagram, SocketRole port) {
        return AeronFrameParser.check(new UnsafeBuffer(datagram), datagram.length, port);
    }
}
