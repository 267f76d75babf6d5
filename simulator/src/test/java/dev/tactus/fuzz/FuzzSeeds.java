package dev.tactus.fuzz;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.provider.Arguments;

/** The inputs of the short run, which are also where the long run starts. They are the same every time. */
final class FuzzSeeds {
    private static final byte[] EDGES = {0, 1, 0x7F, (byte) 0x80, (byte) 0xFF};

    private FuzzSeeds() {}

    /**
     * The valid samples, followed by {@code damaged} damaged copies. Each is named by its first bytes, for failure
     * reports.
     */
    static Stream<Arguments> around(List<byte[]> samples, int damaged) {
        SplittableRandom random = new SplittableRandom(samples.size());
        return Stream.concat(
                        samples.stream(),
                        IntStream.range(0, damaged).mapToObj(i -> damage(samples.get(i % samples.size()), random)))
                .map(bytes -> Arguments.of(Named.of(
                        "0x" + HexFormat.of().formatHex(bytes, 0, Math.min(64, bytes.length)), bytes)));
    }

    private static byte[] damage(byte[] sample, SplittableRandom random) {
        int length = random.nextInt(5) == 0 ? random.nextInt(1, sample.length + 8) : sample.length;
        byte[] bytes = Arrays.copyOf(sample, length);
        for (int left = random.nextInt(1, 4); left > 0; left--) {
            int place = random.nextInt(length);
            int flipped = bytes[place] ^ (1 << random.nextInt(Byte.SIZE));
            bytes[place] = random.nextBoolean() ? (byte) flipped : EDGES[random.nextInt(EDGES.length)];
        }
        return bytes;
    }
}
