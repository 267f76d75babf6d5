package dev.tactus.internal.invite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InviteCodeTest {
    private static final InviteCode CODE = InviteCode.ofId(HexFormat.of().parseHex("0044b5f00d12c0ffee21"));
    private static final String TEXT = CODE.toString();

    @Test
    void everyCodeIsFiveGroupsOfFourAndReadsBack() {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 500; i++) {
            byte[] id = new byte[InviteCode.ID_BYTES];
            random.nextBytes(id);
            String text = InviteCode.ofId(id).toString();

            assertThat(text).matches("[0-9A-HJKMNP-TV-Z]{4}(-[0-9A-HJKMNP-TV-Z]{4}){4}");
            assertThat(InviteCode.find(text).orElseThrow().id()).isEqualTo(id);
        }
    }

    @Test
    void aCodeSurvivesSpeechAndChat() {
        assertThat(TEXT).contains("0", "1");
        assertThat(List.of(
                        TEXT.toLowerCase(Locale.ROOT),
                        TEXT.replace("-", ""),
                        TEXT.replace("-", "").replace("", " "),
                        TEXT.replace('-', '.'),
                        TEXT.replace("-", " \u2013 "),
                        TEXT.replace("-", "\u00a0\u200b"),
                        TEXT.replace("-", "\r\n"),
                        TEXT.replace('0', 'o').replace('1', 'l'),
                        TEXT.replace('0', '\uff10').replace('1', 'I'),
                        "**`" + TEXT + "`**",
                        "\u201c" + TEXT + ".\u201d",
                        "\u9080\u8bf7\u7801" + TEXT + "\u5feb\u6765",
                        "We play at nine, as we did last week. ".repeat(40) + TEXT,
                        "[21:04] Ann: join me at " + TEXT + "! \ud83d\ude00"))
                .allSatisfy(text -> assertThat(InviteCode.find(text)).contains(CODE));
    }

    /** The check is linear, so what holds for this code holds for every code. */
    @Test
    void anyWrongMissingExtraOrSwappedCharacterIsCalledMistyped() {
        for (int i = 0; i < TEXT.length(); i++) {
            if (TEXT.charAt(i) == '-') {
                continue;
            }
            for (char other : "0123456789ABCDEFGHJKMNPQRSTUVWXYZ".toCharArray()) {
                if (other != TEXT.charAt(i)) {
                    assertMistyped(TEXT.substring(0, i) + other + TEXT.substring(i + 1), "wrong or out of place");
                }
            }
            assertMistyped(new StringBuilder(TEXT).deleteCharAt(i).toString(), "it has 19 letters and digits");
            assertMistyped(new StringBuilder(TEXT).insert(i, 'Z').toString(), "it has 21 letters and digits");
        }
        char[] plain = TEXT.replace("-", "").toCharArray();
        for (int i = 1; i < plain.length; i++) {
            char[] swapped = plain.clone();
            swapped[i] = plain[i - 1];
            swapped[i - 1] = plain[i];
            if (plain[i] != plain[i - 1]) {
                assertMistyped(new String(swapped), "wrong or out of place");
            }
        }
    }

    @Test
    void aMistakeIsToldInACodeThatWasCutShortOrPastedWithItsSentence() {
        assertMistyped(TEXT.substring(0, 14), "it has 12 letters and digits");
        assertMistyped("[21:04] Ann: join me at Z" + TEXT.substring(1) + "!", "");
        assertMistyped(("Z" + TEXT.substring(1)).replace("-", "").replace("", " "), "wrong or out of place");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "localhost",
                "my-gaming-server-at-home",
                "averylonghostnamehere",
                "game-host-test-east.example.org",
                "game-host-test-east:7777",
                "192.168.100.200:7777",
                "2001:0db8:85a3:0000:0000:8a2e:0370:7334",
                "[2001:0db8:85a3::7334]:7777",
                "3f4e5a6b7c8d",
                ""
            })
    void anAddressIsNoCode(String address) {
        assertThat(InviteCode.find(address)).isEmpty();
        assertThat(InviteCode.isValid(address)).isFalse();
    }

    private static void assertMistyped(String text, String detail) {
        assertThatIllegalArgumentException()
                .as(text)
                .isThrownBy(() -> InviteCode.find(text))
                .withMessageContainingAll("mistyped", detail);
    }
}
