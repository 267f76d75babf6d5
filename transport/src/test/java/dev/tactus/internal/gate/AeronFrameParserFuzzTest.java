package dev.tactus.internal.gate;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.tactus.internal.platform.ClientPath;
import dev.tactus.internal.wire.Protocol;
import io.aeron.protocol.DataHeaderFlyweight;
import io.aeron.protocol.HeaderFlyweight;
import io.aeron.protocol.RttMeasurementFlyweight;
import io.aeron.protocol.SetupFlyweight;
import io.aeron.protocol.StatusMessageFlyweight;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever passes the check must be harmless as Aeron's own flyweights read it. */
class AeronFrameParserFuzzTest {
    private static final long SEED = 20_260_101;

    static Stream<byte[]> honestFrames() {
        return AeronFrameParserTest.honest().stream().map(AeronFrameParserTest.Sample::bytes);
    }

    @MethodSource("honestFrames")
    @FuzzTest(maxDuration = "5m")
    void passesOnlyHarmlessFrames(byte[] datagram) {
        if (datagram != null) {
            checkAtBothEnds(datagram);
        }
    }

    @Test
    void passesOnlyHarmlessMutationsOfHonestFrames() {
        Random random = new Random(SEED);
        List<byte[]> seeds = honestFrames().toList();
        Set<AeronFrameType> seen = EnumSet.noneOf(AeronFrameType.class);
        for (int i = 0; i < 100_000; i++) {
            byte[] seed = seeds.get(random.nextInt(seeds.size()));
            byte[] datagram = Arrays.copyOf(seed, random.nextInt(4) == 0 ? random.nextInt(1300) : seed.length);
            for (int changes = random.nextInt(4); changes > 0 && datagram.length > 0; changes--) {
                datagram[random.nextInt(Math.min(40, datagram.length))] ^= (byte) (1 << random.nextInt(8));
            }
            try {
                seen.addAll(checkAtBothEnds(datagram));
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("Seed " + SEED + ", round " + i + ": " + Arrays.toString(datagram), e);
            }
        }
        assertThat(seen).containsExactly(AeronFrameType.values());
    }

    private static Set<AeronFrameType> checkAtBothEnds(byte[] bytes) {
        Set<AeronFrameType> frames = EnumSet.noneOf(AeronFrameType.class);
        for (SocketRole port : SocketRole.values()) {
            // The buffer ends with the datagram, so a read past it throws.
            UnsafeBuffer datagram = new UnsafeBuffer(bytes);
            AeronFrameType frame = AeronFrameParser.check(datagram, bytes.length, port);
            frames.add(frame);
            if (frame != AeronFrameType.INVALID) {
                assertHarmless(frame, datagram, port);
            }
        }
        return frames;
    }

    private static void assertHarmless(AeronFrameType frame, UnsafeBuffer datagram, SocketRole port) {
        assertThat(AeronFrameParser.lane(datagram)).isNotNull();
        assertThat(datagram.capacity()).isLessThanOrEqualTo(1152);
        int termBytes = StreamLayout.TERM_BYTES;
        int frameLength = new HeaderFlyweight(datagram).frameLength();
        switch (frame) {
            case DATA, HEARTBEAT, END -> {
                DataHeaderFlyweight data = new DataHeaderFlyweight(datagram);
                assertThat(data.sessionId()).isEqualTo(AeronFrameParser.sessionId(datagram));
                assertThat(data.termOffset() % 32).isZero();
                assertThat(data.termOffset()).isBetween(0, termBytes - Math.max(frameLength, datagram.capacity()));
                assertThat(frameLength).isBetween(0, datagram.capacity());
                assertThat(frameLength == 0)
                        .isEqualTo(frame == AeronFrameType.HEARTBEAT || frame == AeronFrameType.END);
                assertThat(frame != AeronFrameType.DATA || (frameLength >= 32 && frameLength == datagram.capacity()))
                        .isTrue();
            }
            case SETUP -> {
                SetupFlyweight setup = new SetupFlyweight(datagram);
                assertThat(List.of(setup.termLength(), setup.mtuLength(), setup.termOffset(), setup.activeTermId()))
                        .containsExactly(termBytes, 1184, 0, setup.initialTermId());
            }
            case STATUS -> {
                StatusMessageFlyweight status = new StatusMessageFlyweight(datagram);
                assertThat(status.flags()).isZero();
                assertThat(status.sessionId()).isEqualTo(AeronFrameParser.sessionId(datagram));
                assertThat(status.receiverWindowLength()).isEqualTo(port.peer().windowBytes());
            }
            case CHALLENGE, ECHO -> {
                assertThat(port).isEqualTo(frame == AeronFrameType.ECHO ? SocketRole.SERVER : SocketRole.CLIENT);
                assertThat(new RttMeasurementFlyweight(datagram).echoTimestampNs())
                        .isEqualTo(AeronFrameParser.challenge(datagram))
                        .isBetween(0L, (1L << ClientPath.CHALLENGE_BITS) - 1);
            }
            default -> {
                assertThat(AeronFrameParser.version(datagram)).isNotEqualTo(Protocol.VERSION);
                // A server answers it with a setup, which must not be longer.
                assertThat(port == SocketRole.CLIENT || datagram.capacity() >= SetupFlyweight.HEADER_LENGTH)
                        .isTrue();
            }
        }
    }
}
