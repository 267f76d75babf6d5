package dev.tactus.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsFileTest {
    private static final String CLEAN = "# café\ntick-rate = 128\nidle = spin\ntimeout.seat = 1.5s\n";

    @TempDir
    private Path directory;

    static Stream<byte[]> sameAsClean() {
        return Stream.of(
                CLEAN.getBytes(UTF_8),
                ("\ufeff" + CLEAN).getBytes(UTF_8),
                ("\ufeff" + CLEAN).getBytes(UTF_16LE),
                ("\ufeff" + CLEAN).getBytes(UTF_16BE),
                CLEAN.getBytes(ISO_8859_1),
                CLEAN.replace("\n", "\r\n").getBytes(UTF_8),
                CLEAN.replace('\n', '\r').getBytes(UTF_8),
                "\n\"tick-rate\": \"128\" // fast\n\tidle=SPIN # hot\ntimeout { seat = 1500 ms }".getBytes(UTF_8));
    }

    @ParameterizedTest
    @MethodSource("sameAsClean")
    void aFileReadsTheSameHoweverItWasSaved(byte[] bytes) throws IOException {
        Path file = write(bytes);
        Settings settings = Settings.load(file);

        assertThat(settings).hasToString("Settings[tick-rate = 128, idle = spin, timeout.seat = 1.5s]");
        assertThat(settings.origin(Settings.IDLE)).isEqualTo(file + ":3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"tr-TR", "de-DE", "ar-EG"})
    void theLocaleChangesNothing(String tag) throws IOException {
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag(tag));
        try {
            Settings settings = new SettingsLoader()
                    .file(write("threading = INLINE\ntimeout.seat = 1.5 MINUTES".getBytes(UTF_8)))
                    .environment(Map.of("TACTUS_IDLE", "spin"))
                    .load();

            assertThat(settings).hasToString("Settings[threading = inline, timeout.seat = 90s, idle = spin]");
            assertThat(refusal("tick-rate = 0")).contains("from 1 to 1000");
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void aFractionIsNotRounded() throws IOException {
        assertThat(refusal("# fast\ntick-rate = 60.5"))
                .isEqualTo(":2: tick-rate must be a whole number from 1 to 1000, not \"60.5\".");
    }

    @ParameterizedTest
    @CsvSource({
        "tick-rat, tick-rate",
        "save, save.file",
        "max-player, max-players",
        "server.port, port",
        "delay, input.delay"
    })
    void anUnknownKeyGetsTheNearestOne(String key, String meant) throws IOException {
        assertThat(refusal("\n" + key + " = 1"))
                .isEqualTo(":2: there is no setting \"" + key + "\". Did you mean " + meant + "?");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "password = hunter2$x",
                "password hunter2",
                "password = \"hunter2",
                "password = [hunter2]",
                "password { hunter2 = 1 }",
                "pasword = hunter2",
                "password = ${hunter2}",
                "password = abc#hunter2",
                "password = hunter2#abc",
                "password = #hunter2",
                "password = abc,hunter2=x",
                "password = hunter2, tick-rate = ${password}",
                "password = hunter2, banned = [${password}]",
                "seed = 1 password hunter2",
                "password = \"\\hunter2\"",
                "password hunter2=x",
                "password = hunter2!",
                "password = null",
                "password = \"\""
            })
    void aBadPasswordLineIsNamedButNotQuoted(String line) throws IOException {
        assertThat(refusal("port = 1\n" + line + "\n\n")).startsWith(":2: ").doesNotContain("hunter2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"007", "1.50", "1e3", "true", "none", "two words"})
    void anUnquotedPasswordKeepsItsText(String password) throws IOException {
        assertThat(Settings.load(write(("password = " + password).getBytes(UTF_8)))
                        .get(Settings.PASSWORD))
                .contains(password);
    }

    @Test
    void aMissingValueIsBlamedOnItsOwnLine() throws IOException {
        assertThat(refusal("port = 1\nseed =\n\n# next\nidle = spin")).startsWith(":2: this key has no value");
        assertThat(refusal("port = 1\npassword = # later\n")).startsWith(":2: this key has no value");
    }

    @Test
    void aNewerVersionIsRefusedBeforeItsKeys() throws IOException {
        assertThat(refusal("future = 1\nconfig-version = 2"))
                .startsWith(":2: config-version is 2, but this Tactus reads files up to version 1");
    }

    @Test
    void contradictingValuesNameBothLines() throws IOException {
        assertThat(refusal("max-players = 2\nmin-players = 3"))
                .isEqualTo(":2: min-players must be at most max-players, which is 2 (:1), not 3.");
    }

    @Test
    void aRelativePathStartsAtTheFile() throws IOException {
        Settings settings = Settings.load(write("server.key-file = keys/server.key".getBytes(UTF_8)));

        assertThat(settings.get(Settings.SERVER_KEY_FILE)).contains(directory.resolve("keys/server.key"));
    }

    @Test
    void controlCharactersDoNotReachAMessage() throws IOException {
        assertThat(refusal("idle = \"\\u001b[2J\"")).endsWith("not \"\\u001b[2J\".");
    }

    @Test
    void whatIsNoConfigurationFileIsRefused() throws IOException {
        assertThat(refusal(directory.resolve("missing.conf"))).isEqualTo(": there is no such file.");
        assertThat(refusal(directory)).contains("directory");
        assertThat(refusal(write(new byte[64]))).contains("not a text file");
        assertThat(refusal(write(CLEAN.getBytes(UTF_16LE)))).contains("Save it as UTF-8");
        assertThat(refusal(" ".repeat((8 << 20) + 1))).contains("8 MiB at most");
        assertThat(refusal("banned = " + "[".repeat(200_000))).contains("nested too deeply");
        assertThat(refusal(write("password = café".getBytes(ISO_8859_1))))
                .contains(":1: password has bytes that are not UTF-8");
    }

    private Path write(byte[] bytes) throws IOException {
        return Files.write(directory.resolve("tactus.conf"), bytes);
    }

    private String refusal(String text) throws IOException {
        return refusal(write(text.getBytes(UTF_8)));
    }

    /** The message without the file's name, with which it must start. */
    private static String refusal(Path file) {
        SettingsException refused = catchThrowableOfType(SettingsException.class, () -> Settings.load(file));
        assertThat(refused).hasMessageStartingWith(file.toString()).hasNoCause();
        return refused.getMessage().replace(file.toString(), "");
    }
}
