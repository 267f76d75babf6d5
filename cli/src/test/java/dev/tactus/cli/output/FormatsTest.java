package dev.tactus.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FormatsTest {
    @Test
    void halfASurrogatePairIsEscapedAndAWholePairIsKept() {
        String pair = Character.toString(0x1f600);

        assertThat(Formats.printable("a" + pair + pair.charAt(1) + "$1" + pair.charAt(0)))
                .isEqualTo("a" + pair + "\\ude00$1\\ud83d");
    }
}
