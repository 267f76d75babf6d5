package dev.tactus.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Comments, repeated keys, substitutions and includes. In the tables, a semicolon stands for a line break. */
class HoconTest {
    private static final String A = "a".repeat(32);
    private static final String B = "b".repeat(32);
    private static final Map<String, String> VARIABLES =
            Map.of("PORT", "9000", "SECRET", "a\"#${b}", "MORE", A + "," + B, "TACTUS_PORT", "udp://10.0.0.5:7777");

    @TempDir
    private Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tick-rate = 128 # comment                      | tick-rate = 128
            tick-rate = 128#comment                        | tick-rate = 128
            bind = localhost//comment                      | bind = localhost
            save.file = a.save # comment                   | save.file = a.save
            save.file = "a#2.save"#comment                 | save.file = a#2.save
            save.file = none#comment                       | save.file = none
            save.file = null                               | save.file = none
            tick-rate = fast; tickRate = 20; TICK_RATE = 30 | tick-rate = 30
            Save { File = a }; "save.file" = b             | save.file = b
            {; "timeout" : { "seat" : "2m" } { held: 1s }; } | timeout.seat = 120s, timeout.held = 1s
            port # why; = # because; 5                     | port = 5
            banned = []; banned = [%1$s]                   | banned = [%1$s]
            banned = [; %1$s#one; ]; banned += %2$s        | banned = [%1$s, %2$s]
            banned += [%1$s, %2$s]                         | banned = [%1$s, %2$s]
            banned = [%1$s]; banned = ${banned} [%2$s]     | banned = [%1$s, %2$s]
            banned += ${MORE}; banned += ${?UNSET}         | banned = [%1$s, %2$s]
            port = 1; port = ${?PORT}                      | port = 9000
            port = 1; port = ${?UNSET}                     | port = 1
            port = 1; port = ${?TACTUS_PORT}               | port = 1
            PORT = ${PORT}                                 | port = 9000
            SEED = 1; SEED = ${?SEED}                      | seed = 1
            seed = ${?UNSET}                               | ''
            signal.rate = ${tickRate}; tickRate = 30       | signal.rate = 30, tick-rate = 30
            world = w; save.file = ${world}-${PORT}.save   | save.file = w-9000.save
            usual { seat = 1s }; timeout = ${usual} { held = 2s } | timeout.seat = 1s, timeout.held = 2s
            """)
    void aFileMeansWhatItSays(String text, String settings) throws IOException {
        assertThat(withoutDirectory(load(lines(text)).toString())).isEqualTo("Settings[" + lines(settings) + "]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            password = abc#123                     | :1: password would be cut off
            password = abc//123                    | :1: password would be cut off
            password = #abc; include "x"           | :1: this key has no value
            save { file = world#2.save; }          | :1: save.file would be cut off
            save.file = /srv//world.save           | :1: save.file would be cut off
            word = abc#123; password = ${word}     | :1: this value would be cut off
            save = world.save; save.interval = 10s | :1: there is no setting "save". Did you mean save.file?
            save = ${PORT}; save { interval = 1s } | :1: there is no setting "save"
            port.udp = 1; port = 2                 | :1: there is no setting "port.udp"
            banned = [%1$s]; BANNED = [%2$s]       | :2: this would drop the list that tactus.conf:1 gives
            banned += %1$s; banned = []            | :2: this would drop the list
            replay.file = on                       | :1: replay.file must be a file's path
            port = 1; seed = ${UNSET}              | :2: ${...} here names no key
            seed = ${port}; port = ${seed}         | ${...} here names no key
            port = 1; port += 2                    | joins values of different kinds
            [1]                                    | :1: cannot read this
            banned = [{ include "x" }]             | :1: include cannot stand inside a value
            ; include "missing.conf"               | :2: cannot include missing.conf: there is no such file
            include "."                            | not a regular file
            include "./tactus.conf"                | it includes itself
            """)
    void whatWouldBeLostOrMisreadIsRefused(String text, String message) throws IOException {
        assertThat(refusal(lines(text))).startsWith("tactus.conf").contains(message);
    }

    @Test
    void aSemicolonMayFollowABlock() throws IOException {
        assertThat(load("timeout = { seat = 2s };\nport = 1")).hasToString("Settings[timeout.seat = 2s, port = 1]");
    }

    @Test
    void aVariableIsTakenAsPlainText() throws IOException {
        assertThat(load("password = ${SECRET}").get(Settings.PASSWORD)).contains("a\"#${b}");
    }

    @Test
    void aListTakesThousandsOfAdditions() throws IOException {
        String text = IntStream.range(0, 5000)
                .mapToObj(i -> "banned += \"%032x\"\n".formatted(i))
                .collect(Collectors.joining());

        assertThat(load(text).get(Settings.BANNED)).hasSize(5000);
    }

    @Test
    void substitutionsCannotFillTheHeap() throws IOException {
        String text = IntStream.range(0, 40)
                .mapToObj(i -> "a%d = ${a%d}${a%2$d}\n".formatted(i, i + 1))
                .collect(Collectors.joining("", "a40 = x\n", "password = ${a0}"));

        assertThat(refusal(text)).contains("4096 times");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"sub/base.conf\"", "\"sub/base\"", "required(file(\"sub/base.conf\"))"})
    void anIncludeIsReadInItsPlaceAndItsPathsStartBesideIt(String form) throws IOException {
        Path sub = Files.createDirectory(directory.resolve("sub"));
        Files.writeString(sub.resolve("base.conf"), lines("port = 2; seed = 2; save { include \"save.conf\" }"));
        Files.writeString(sub.resolve("save.conf"), lines("name = world; file = ${name}.save"));

        Settings settings = load(lines("port = 1; include " + form + "; seed = 3; save.file = ${?UNSET}"));

        assertThat(settings.get(Settings.PORT)).isEqualTo(2);
        assertThat(settings.origin(Settings.PORT)).isEqualTo(sub.resolve("base.conf") + ":1");
        assertThat(settings.get(Settings.SEED)).contains(3L);
        assertThat(settings.get(Settings.SAVE_FILE)).contains(sub.resolve("world.save"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"file:%s\"", "url(\"file:%s\")", "required(classpath(\"%s\"))"})
    void onlyLocalFilesAreIncluded(String form) throws IOException {
        Path other = Files.writeString(directory.resolve("other.conf"), "port = 1");

        assertThat(refusal("# include more\ninclude "
                        + form.formatted(other.toUri().getPath())))
                .startsWith("tactus.conf:2: only a local file");
    }

    @Test
    void includesAreBoundedInDepthAndNumber() throws IOException {
        for (int i = 0; i < 20; i++) {
            Files.writeString(directory.resolve(i + ".conf"), i == 19 ? "" : "include \"" + (i + 1) + ".conf\"");
        }

        assertThat(load("include \"4.conf\"")).hasToString("Settings[]");
        assertThat(refusal("include \"3.conf\"")).contains("16 deep");
        assertThat(refusal("include \"19.conf\"\n".repeat(257))).contains("256 includes");
    }

    private static String lines(String text) {
        return text.formatted(A, B).replace(';', '\n');
    }

    private Settings load(String text) throws IOException {
        Path file = Files.writeString(directory.resolve("tactus.conf"), text);
        return new SettingsLoader().file(file, VARIABLES).load();
    }

    private String refusal(String text) throws IOException {
        SettingsException refused = catchThrowableOfType(SettingsException.class, () -> load(text));
        assertThat(refused).hasNoCause();
        return withoutDirectory(refused.getMessage());
    }

    private String withoutDirectory(String text) {
        return text.replace(directory + File.separator, "");
    }
}
