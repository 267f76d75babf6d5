package dev.tactus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.cli.command.SettingsSources;
import dev.tactus.config.Setting;
import dev.tactus.config.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

/** Holds the manual and the sample file to the real keys and options. */
class DocsTest {
    private static final Path ROOT = Path.of("..");
    private static final Pattern KEY_ROW = Pattern.compile("(?m)^\\| `([a-z.-]+)` \\| `?([^|`]+)`? \\| ([^|]+) \\|");
    private static final Pattern QUOTED_RANGE = Pattern.compile("from (\\S+) to (\\S+)");

    /** The arguments of {@code tactus}. They go on past a line break after a backslash or before an option. */
    private static final Pattern COMMAND_LINE =
            Pattern.compile("\\btactus(?:\\.cmd)? ((?:\\\\\\n|\\n *(?=--\\w)|[^`|&;#\\n])*+)");

    private final List<Setting<?>> known = SettingsSources.loader().known();

    @TempDir
    private Path directory;

    @Test
    void theReferenceHasEveryKeyWithItsDefaultAndRange() throws IOException {
        List<MatchResult> rows = KEY_ROW.matcher(read("docs/reference/configuration.md"))
                .results()
                .toList();

        assertThat(rows.stream().map(row -> row.group(1)))
                .containsExactlyInAnyOrderElementsOf(
                        known.stream().map(Setting::key).toList());
        for (Setting<?> setting : known) {
            MatchResult row = rows.stream()
                    .filter(each -> each.group(1).equals(setting.key()))
                    .findAny()
                    .orElseThrow();
            assertThat(row.group(2))
                    .as(setting.key())
                    .isEqualTo(Settings.defaults().show(setting));
            QUOTED_RANGE
                    .matcher(setting.allowed())
                    .results()
                    .forEach(range -> assertThat(row.group(3))
                            .as(setting.key())
                            .isEqualTo("`%s` to `%s`", range.group(1), range.group(2)));
        }
    }

    @Test
    void theExampleInTheReferenceLoads() throws IOException {
        String example = read("docs/reference/configuration.md").split("```hocon|```\n")[1];

        assertThat(load(example).get(Settings.PASSWORD)).contains("p@ss #1");
    }

    @Test
    void theSampleFileSetsNothingUntilALineIsUncommented() throws IOException {
        assertThat(load(read("tactus.conf"))).hasToString("Settings[]");
    }

    @Test
    void theSampleFileShowsEveryDefault() throws IOException {
        Settings all = load(read("tactus.conf").replaceAll("(?m)^#(?=[a-z])", ""));

        assertThat(known)
                .filteredOn(setting -> !all.isSet(setting))
                .containsExactly(Settings.PASSWORD, Settings.RELAY_SECRET, Settings.CLUSTER_ETCD_PASSWORD);
        // A path in a file starts at that file, which is normally in the working directory.
        assertThat(all.get(Settings.REPORT_DIRECTORY))
                .isEqualTo(Settings.REPORT_DIRECTORY.defaultValue().map(directory::resolve));
        assertThat(known)
                .filteredOn(setting -> !setting.equals(Settings.REPORT_DIRECTORY))
                .allSatisfy(setting -> assertThat((Object) all.get(setting)).isEqualTo(setting.defaultValue()));
    }

    @Test
    void theManualNamesEveryCommand() throws IOException {
        String manual = read("docs/reference/commands.md");

        assertThat(CommandTree.all())
                .allSatisfy(command -> assertThat(manual).containsPattern(command.qualifiedName() + "\\b"));
    }

    @Test
    void everyOptionHasADescriptionInItsHelp() {
        for (CommandSpec command : CommandTree.all()) {
            for (ArgSpec argument : command.args()) {
                assertThat(String.join(" ", argument.description()))
                        .as("%s, %s", command.qualifiedName(), argument)
                        .isNotBlank()
                        .doesNotStartWith("Default:");
            }
        }
    }

    @ParameterizedTest
    @MethodSource("dev.tactus.cli.manual.DocsCodeTest#pages")
    void everyOptionThatAPageShowsExists(Path page) throws IOException {
        assertThat(unknownOptions(Files.readString(page))).as(page.toString()).isEmpty();
    }

    @Test
    void anOptionThatItsCommandLacksIsFound() {
        assertThat(unknownOptions("""
                `tactus demo --players 2 --count 2` is not `git log --oneline`.
                $ ./tactus --json bench micro --baseline=old.jsonl --rtt 5 | jq --slurp
                bin/tactus serve --set port=1 \\
                    --lode world.save  # see --this
                tactus.cmd play --hots && mvn --quiet
                Run `./tactus bots
                --conect HOST:PORT`, and not `tactus-codegen --other`.
                """))
                .containsExactly(
                        "tactus demo --count",
                        "tactus bench micro --rtt",
                        "tactus serve --lode",
                        "tactus play --hots",
                        "tactus bots --conect");
    }

    /** Each option that follows a {@code tactus} command in the text, and that the command does not have. */
    private static List<String> unknownOptions(String text) {
        CommandSpec root = CommandTree.all().get(0);
        List<String> unknown = new ArrayList<>();
        for (MatchResult line : COMMAND_LINE.matcher(text).results().toList()) {
            CommandSpec command = root;
            for (String word : line.group(1).split("[\\s=]+", -1)) {
                if (command.subcommands().containsKey(word)) {
                    command = command.subcommands().get(word).getCommandSpec();
                } else if (word.startsWith("--") && !command.optionsMap().containsKey(word)) {
                    unknown.add(command.qualifiedName() + " " + word);
                }
            }
        }
        return unknown;
    }

    private Settings load(String text) throws IOException {
        return SettingsSources.loader()
                .file(Files.writeString(directory.resolve("sample.conf"), text))
                .load();
    }

    private static String read(String name) throws IOException {
        return Files.readString(ROOT.resolve(name));
    }
}
