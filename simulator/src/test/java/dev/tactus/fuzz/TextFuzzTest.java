package dev.tactus.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.tactus.config.Settings;
import dev.tactus.config.SettingsException;
import dev.tactus.game.Limits;
import dev.tactus.internal.secure.KeyFile;
import dev.tactus.internal.wire.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What people write: key files, settings and names. */
class TextFuzzTest {
    private static final String SETTINGS = """
            # A comment
            tick-rate = 128
            bind = "::1"
            seed = -5
            idle = spin
            banned = ["0123456789abcdef0123456789abcdef"]
            timeout { held = 1.5s, seat = ${timeout.held} }
            history-size = 2MiB
            client.key-file = "keys/player.key"
            """;

    @TempDir
    static Path directory;

    static Stream<Arguments> keyFiles() {
        String key = "tactus-key 1\n" + "0f".repeat(32) + "\n";
        return FuzzSeeds.around(
                List.of(key.getBytes(UTF_8), ("\uFEFF" + key.replace("\n", "\r\n")).getBytes(UTF_8)), 100);
    }

    /** A key file gives a key, or a printable message that says what is wrong. */
    @MethodSource("keyFiles")
    @FuzzTest
    void keyFile(byte[] content) {
        try {
            assertThat(KeyFile.parse(content)).hasSize(32);
        } catch (IOException refusal) {
            assertThat(refusal.getMessage()).startsWith("it ").matches(Texts::isPrintable);
        }
    }

    static Stream<Arguments> settingsFiles() {
        return FuzzSeeds.around(List.of(SETTINGS.getBytes(UTF_8), SETTINGS.getBytes(UTF_16)), 200);
    }

    /** A settings file gives values in range, or a message that names the file. */
    @MethodSource("settingsFiles")
    @FuzzTest
    void settings(byte[] content) throws IOException {
        // Includes are refused, but should that ever break, random input must not reach for other files or hosts.
        if (new String(content, ISO_8859_1).replace("\0", "").contains("include")) {
            return;
        }
        Path file = Files.write(directory.resolve("fuzzed.conf"), content);
        try {
            assertThat(Settings.load(file).get(Settings.TICK_RATE)).isBetween(1, 1000);
        } catch (SettingsException refusal) {
            assertThat(refusal.getMessage()).contains("fuzzed.conf");
        }
    }

    static Stream<Arguments> names() {
        return FuzzSeeds.around(
                Stream.of("Ann", " Zoe\u0308\t\u202eBell ", "\u674e\u96f7\u200b\ud83d\udc0d", "\u0958".repeat(30))
                        .map(name -> name.getBytes(UTF_8))
                        .toList(),
                200);
    }

    /** A player's name or a peer's message becomes printable text within its limit. */
    @MethodSource("names")
    @FuzzTest
    void name(byte[] raw) {
        String text = new String(raw, UTF_8);

        assertThat(Texts.message(text)).matches(Texts::isPrintable).hasSizeLessThanOrEqualTo(800);
        Texts.name(text).ifPresent(name -> {
            assertThat(name).isNotBlank().matches(Texts::isPrintable);
            assertThat(name.getBytes(UTF_8)).hasSizeLessThanOrEqualTo(Limits.NAME_BYTES);
            assertThat(Texts.name(name)).as("a cleaned name is clean").contains(name);
        });
    }
}
