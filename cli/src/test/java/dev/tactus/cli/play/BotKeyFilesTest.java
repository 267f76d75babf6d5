package dev.tactus.cli.play;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class BotKeyFilesTest {
    private static final Path KEYS = Path.of("keys");

    @Test
    void everyNameGetsASafeFileOfItsOwn() {
        List<String> names =
                List.of("ann", "Ann", "ann.", "../ann", "/ann", "..", "CON", "森", "林", "a\0b", "x".repeat(300), "");

        assertThat(names.stream()
                        .map(name -> KEYS.relativize(BotKeyFiles.of(KEYS, name)).toString()))
                .doesNotHaveDuplicates()
                .allMatch(file -> file.matches("[a-z0-9][a-z0-9-]{32,60}\\.key"));
    }

    @Test
    void bothSpellingsOfAnAccentAreOneName() {
        assertThat(BotKeyFiles.of(KEYS, "Zoe\u0308")).isEqualTo(BotKeyFiles.of(KEYS, "Zo\u00eb"));
    }

    @Test
    void theSchemeDoesNotChange() {
        assertThat(BotKeyFiles.of(KEYS, "bot-1")).hasFileName("bot-1-b39c6e807ddf3d49b01980906d3130df.key");
    }
}
