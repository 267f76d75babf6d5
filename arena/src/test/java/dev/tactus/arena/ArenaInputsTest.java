package dev.tactus.arena;

import static dev.tactus.game.Event.Kind.COMMAND;
import static dev.tactus.game.Event.Kind.HELD;
import static dev.tactus.game.Event.Kind.JOINED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tactus.game.Event;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArenaInputsTest {
    private final InputWriter writer = new InputWriter();

    private static String hex(DirectBuffer payload) {
        byte[] bytes = new byte[payload.capacity()];
        payload.getBytes(0, bytes);
        return HexFormat.of().formatHex(bytes);
    }

    @Test
    void inputsHaveTheirDocumentedBytes() {
        assertThat(hex(writer.walk(-5, 1))).isEqualTo("0201ff01");
        assertThat(hex(writer.chop(3, 127))).isEqualTo("0202037f");
        assertThat(hex(writer.say("hé"))).isEqualTo("00030368c3a9");
    }

    @Test
    void aCursorIsKeptOnTheMapAndAnythingElseIsRefused() {
        CursorReader cursor = new CursorReader();

        assertThat(cursor.read(writer.point(-5, 1 << 20))).isTrue();
        assertThat(List.of(cursor.x(), cursor.y())).containsExactly(0, 32_767);
        assertThat(ArenaGame.INSTANCE.acceptsSignal(0, writer.point(1, 2))).isTrue();
        assertThat(ArenaGame.INSTANCE.acceptsSignal(0, writer.walk(1, 1))).isFalse();
        assertThat(cursor.read(new UnsafeBuffer(HexFormat.of().parseHex("040500800000"))))
                .isFalse();
    }

    @ParameterizedTest(name = "{3}")
    @CsvSource({
        "HELD, '', true, nothing held",
        "HELD, 0201ff01, true, a walk",
        "COMMAND, 0202037f, true, a chop",
        "COMMAND, 00030368c3a9, true, a line",
        "HELD, 02010200, false, double speed",
        "HELD, 02018000, false, the most negative speed",
        "HELD, 0201ff, false, a cut walk",
        "HELD, 0201ff0100, false, bytes after a walk",
        "HELD, 0901ff01, false, a wrong block length",
        "HELD, 0202037f, false, a held chop",
        "COMMAND, 0201ff01, false, a walk as a command",
        "COMMAND, '', false, an empty command",
        "COMMAND, 02028000, false, a chop off the map",
        "COMMAND, 02090000, false, an unknown type",
        "COMMAND, 000300, false, an empty line",
        "COMMAND, 00030968, false, a line longer than its payload",
        "COMMAND, 00030268c3, false, broken UTF-8",
        "COMMAND, 0003021b63, false, a terminal escape",
        "COMMAND, 000302680a, false, a line break",
        "COMMAND, 000303e280ae, false, a change of direction"
    })
    void theServerAcceptsOnlyWhatAStepCanRead(Event.Kind kind, String bytes, boolean accepted, String what) {
        DirectBuffer payload = new UnsafeBuffer(HexFormat.of().parseHex(bytes));

        assertThat(ArenaGame.INSTANCE.accepts(0, kind, payload)).as(what).isEqualTo(accepted);
    }

    @Test
    void theLongestLinePassesAndWhatIsNoLineIsRefusedAtTheSender() {
        String longest = "森".repeat(InputWriter.LINE_BYTES / 3);

        assertThat(new InputReader().line(writer.say(longest))).isEqualTo(longest);
        for (String bad : new String[] {"", longest + "!", "two\nlines", "half \ud83c"}) {
            assertThatIllegalArgumentException().isThrownBy(() -> writer.say(bad));
        }
    }

    @Test
    void refusedBytesThatReachAStepAnywayChangeNothing() {
        SplittableRandom random = new SplittableRandom(1);
        ArenaStepper noisy = new ArenaStepper(1, 60).add(JOINED, 0);
        for (int i = 0; i < 20_000; i++) {
            byte[] bytes = new byte[random.nextInt(7)];
            for (int b = 0; b < bytes.length; b++) {
                bytes[b] = (byte) (random.nextBoolean() ? random.nextInt(4) : random.nextInt());
            }
            Event.Kind kind = random.nextBoolean() ? HELD : COMMAND;
            if (!ArenaGame.INSTANCE.accepts(0, kind, new UnsafeBuffer(bytes))) {
                noisy.add(kind, 0, new UnsafeBuffer(bytes));
            }
        }

        assertThat(SavedArenaFields.hashed(noisy.step(1).arena))
                .isEqualTo(SavedArenaFields.hashed(
                        new ArenaStepper(1, 60).add(JOINED, 0).step(1).arena));
        assertThat(noisy.effects).isEmpty();
    }

    @Test
    void aBotTurnsTenTimesASecondAndSendsFiveCommandsAllOfThemAccepted() {
        BotScript script = new BotScript(1, 0);
        int commands = 0;
        int turns = 0;
        String held = hex(writer.walk(0, 0));
        while (script.dueNs() < 1000_000_000_000L) {
            Event.Kind kind = script.isCommand() ? COMMAND : HELD;
            DirectBuffer payload = script.take(null, 0);
            assertThat(ArenaGame.INSTANCE.accepts(0, kind, payload)).isTrue();
            if (kind == COMMAND) {
                commands++;
            } else {
                assertThat(hex(payload)).isNotEqualTo(held);
                held = hex(payload);
                turns++;
            }
        }

        assertThat(turns).isBetween(9_500, 10_500);
        assertThat(commands).isBetween(4_700, 5_300);
    }
}
