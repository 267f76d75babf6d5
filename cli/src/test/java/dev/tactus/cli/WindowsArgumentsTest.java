package dev.tactus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WindowsArgumentsTest {
    @Test
    void spacesSeparateArgumentsUnlessTheyAreQuoted() {
        assertThat(WindowsArguments.split(" bots\t--name \"Zoë 日本\"  --set a=\"b c\",d \"\" "))
                .containsExactly("bots", "--name", "Zoë 日本", "--set", "a=b c,d", "");
        assertThat(WindowsArguments.split("")).isEmpty();
    }

    @Test
    void backslashesAreSpecialOnlyBeforeAQuote() {
        assertThat(WindowsArguments.split("\\\\host\\a\\ a\\\\\\\"b \"C:\\a b\\\\\" c"))
                .containsExactly("\\\\host\\a\\", "a\\\"b", "C:\\a b\\", "c");
    }

    @Test
    void twoQuotesWithinQuotesAreOneAndAnOpenQuoteRunsToTheEnd() {
        assertThat(WindowsArguments.split("a\"b\"\" c d")).containsExactly("ab\" c d");
    }

    @Test
    void aJvmThatTheScriptDidNotStartKeepsItsArguments() {
        assertThat(WindowsArguments.orElse(new String[] {"demo"})).containsExactly("demo");
    }
}
