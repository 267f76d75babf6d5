package dev.tactus.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.game.Limits;
import dev.tactus.internal.codec.EventType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@link EventWriter} and {@link EventReader}, on both sides of each limit of the short form. */
class EventFormsTest {
    private static final HexFormat HEX = HexFormat.of();
    private static final List<EventType> TYPES = Arrays.stream(EventType.values())
            .filter(type -> type != EventType.SBE_UNKNOWN && type != EventType.NULL_VAL)
            .toList();
    private static final int[] PLAYERS = {-1, 0, 1, 1022, 1023, 1024, Protocol.MAX_SEATS - 1};
    private static final int[] AGES = {0, 1, 0x7FFF, 0x8000, 0xFFFE, 0xFFFF};
    private static final int[] LENGTHS = {0, 1, 14, 15, 16, 256, Limits.COMMAND_BYTES};

    private record Entry(EventType type, int player, int age, String payload) {
        int length() {
            return payload.length() / 2;
        }

        int expectedBytes() {
            boolean input = type == EventType.HELD || type == EventType.COMMAND;
            return (input && player >= 0 && player < 1024 && length() < 16 ? 4 : 7) + length();
        }
    }

    private final EventWriter writer = new EventWriter();
    private final EventReader reader = new EventReader();

    @Test
    void everyCombinationOfLimitsComesBackAndTakesTheSmallestForm() {
        Random random = new Random(1);
        for (EventType type : TYPES) {
            for (int player : PLAYERS) {
                for (int age : AGES) {
                    for (int length : LENGTHS) {
                        assertComesBack(List.of(new Entry(type, player, age, payload(random, length))));
                    }
                }
            }
        }
    }

    @Property(tries = 500, seed = "5")
    void anyMixOfFormsComesBack(@ForAll long seed) {
        Random random = new Random(seed);
        assertComesBack(entries(random, random.nextInt(40)));
    }

    @Property(tries = 20, seed = "6")
    void aBundleThatIsCutAnywhereIsRefused(@ForAll long seed) {
        byte[] bundle = write(entries(new Random(seed), 6));
        for (int length = 0; length < bundle.length; length++) {
            assertRefused(Arrays.copyOf(bundle, length), "a bundle that is cut short");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "0000 00, bytes after a bundle",
        "0100 0000 0000 0000 0000, bytes after a bundle",
        "ffff 0000 0000, a bundle that is cut short",
        "0100 01 0000 0000 0000, an unknown event",
        "0100 21 0000 0000 0000, an unknown event",
        "0100 ff 0000 0000 0000, an unknown event",
        "0100 05 0000 0000 0110, an event that is too long"
    })
    void badFramingIsRefusedWithItsCause(String hex, String cause) {
        assertRefused(HEX.parseHex(hex.replace(" ", "")), cause);
    }

    @ParameterizedTest
    @CsvSource({"0, -1, 0", "0, 65536, 0", "32768, 0, 0", "0, 0, -1", "0, 0, 4097"})
    void whatNoFormHoldsIsNotWritten(int player, int age, int length) {
        UnsafeBuffer payload = new UnsafeBuffer(new byte[2 * Limits.COMMAND_BYTES]);
        writer.begin(new ExpandableArrayBuffer());

        assertThatIllegalArgumentException()
                .isThrownBy(() -> writer.add(EventType.COMMAND, player, age, payload, 0, length));
        assertThat(writer.finish()).isEqualTo(EventWriter.EMPTY_BUNDLE_BYTES);
    }

    private void assertComesBack(List<Entry> entries) {
        byte[] bundle = write(entries);
        assertThat(read(bundle)).isEqualTo(entries);
        assertThat(bundle.length)
                .isEqualTo(2 + entries.stream().mapToInt(Entry::expectedBytes).sum());
        for (Entry entry : entries) {
            assertThat(EventWriter.eventBytes(entry.type, entry.player, entry.length()))
                    .isEqualTo(entry.expectedBytes());
        }
    }

    private void assertRefused(byte[] bundle, String cause) {
        assertThatThrownBy(() -> read(bundle))
                .isInstanceOf(MalformedException.class)
                .hasMessage(cause);
    }

    private static List<Entry> entries(Random random, int count) {
        return Stream.generate(() -> new Entry(
                        TYPES.get(random.nextInt(random.nextBoolean() ? 2 : TYPES.size())),
                        pick(random, PLAYERS, 2048),
                        pick(random, AGES, 0x10000),
                        payload(random, pick(random, LENGTHS, 24))))
                .limit(count)
                .toList();
    }

    private static int pick(Random random, int[] limits, int bound) {
        return random.nextBoolean() ? limits[random.nextInt(limits.length)] : random.nextInt(bound);
    }

    private static String payload(Random random, int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return HEX.formatHex(bytes);
    }

    private byte[] write(List<Entry> entries) {
        ExpandableArrayBuffer out = new ExpandableArrayBuffer();
        writer.begin(out);
        for (Entry entry : entries) {
            UnsafeBuffer padded = new UnsafeBuffer(HEX.parseHex("ee" + entry.payload + "ee"));
            writer.add(entry.type, entry.player, entry.age, padded, 1, entry.length());
        }
        int length = writer.finish();
        return Arrays.copyOf(out.byteArray(), length);
    }

    private List<Entry> read(byte[] bundle) {
        List<Entry> entries = new ArrayList<>();
        reader.begin(new UnsafeBuffer(bundle));
        while (reader.next()) {
            byte[] payload = new byte[reader.payload().capacity()];
            reader.payload().getBytes(0, payload);
            entries.add(new Entry(reader.type(), reader.player(), reader.age(), HEX.formatHex(payload)));
        }
        return entries;
    }
}
