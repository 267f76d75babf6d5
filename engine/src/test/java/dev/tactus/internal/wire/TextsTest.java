package dev.tactus.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.game.Limits;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextsTest {
    @ParameterizedTest
    @ValueSource(strings = {"Zoë", "雪の女王", "Ярослав", "می\u200Cخواهم", "श्रेया", "👩\u200D🚀", "O'Neil <b>"})
    void aNameInAnyScriptStaysAsItIs(String name) {
        assertThat(Texts.name(name)).contains(name);
    }

    @Test
    void aNameLosesControlsAndSurplusSpaceAndIsComposed() {
        assertThat(Texts.name(" \u202EZoe\u0308\u001B \t\n Ray\u0000\u00A0")).contains("Zoë Ray");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "  ", "\u0007", "\u200D", "\u3164", "\u0301"})
    void aNameThatShowsNothingIsRefused(String name) {
        assertThat(Texts.name(name)).isEmpty();
    }

    @Test
    void theLimitCountsBytes() {
        assertThat(Texts.name("雪".repeat(32))).isPresent();
        assertThat(Texts.name("雪".repeat(33))).isEmpty();
    }

    @Test
    void aMessageIsOneLineOfBoundedLength() {
        assertThat(Texts.message("a\nb\u001B[2J")).isEqualTo("a b[2J");
        assertThat(Texts.message("🌲".repeat(500))).isEqualTo("🌲".repeat(400));
    }

    @Test
    void aPeersLineOfChatIsCleanedAndAnOverlongOneIsMalformed() {
        assertThat(Texts.receivedChat(" a\nb\0")).isEqualTo("a b");
        assertThatThrownBy(() -> Texts.receivedChat("a".repeat(Limits.CHAT_CHARACTERS + 1)))
                .isInstanceOf(MalformedException.class);
    }
}
