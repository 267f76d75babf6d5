package dev.tactus.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the commands, their JSON and the metrics to docs/reference/compatibility.md. */
class CommandLineTest extends CommandFixture {
    private static final Path PROMISED = Path.of("src/test/resources/dev/tactus/cli/listing.txt");
    private static final Path FOUND = Path.of("target/listing.txt");
    private static final Path FROZEN =
            Path.of("../simulator/src/test/resources/dev/tactus/frozen").toAbsolutePath();
    private static final Pattern PRINTED_NAME = Pattern.compile("(?:\\bLine\\.of|\\bline|\\.with)\\(\\s*\"(\\w+)\"");

    @Test
    void nothingThatWasPromisedIsGoneAndNothingIsNewByAccident() throws Exception {
        List<String> found = listWhatIsBuilt();
        Files.write(FOUND, found);
        List<String> promised = Files.readAllLines(PROMISED);

        assertThat(without(promised, found))
                .withFailMessage(
                        "REMOVED or changed, which breaks scripts:%n  %s%nPut it back, or give the upgrade step in CHANGELOG.md and update the listing.",
                        String.join("\n  ", without(promised, found)))
                .isEmpty();
        assertThat(without(found, promised))
                .withFailMessage(
                        "ADDED:%n  %s%nIf that is meant, copy cli/%s to cli/%s.",
                        String.join("\n  ", without(found, promised)), FOUND, PROMISED)
                .isEmpty();
    }

    /** The fixture checks what is printed. This also reaches the events that no test brings about. */
    @Test
    void theSourcesSpellTheListedEventsAndFieldsAndNoOthers() throws IOException {
        StringBuilder sources = new StringBuilder();
        try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
            for (Path file : files.filter(Files::isRegularFile)
                    .filter(each -> !each.getParent().endsWith("inspect"))
                    .toList()) {
                sources.append(Files.readString(file));
            }
        }

        assertThat(PromisedEvents.names())
                .filteredOn(name -> sources.indexOf('"' + name + '"') < 0)
                .as("names in %s that the sources have lost", PromisedEvents.FILE)
                .isEmpty();
        assertThat(PRINTED_NAME
                        .matcher(sources)
                        .results()
                        .map(name -> name.group(1))
                        .distinct())
                .filteredOn(
                        name -> !name.equals("event") && !PromisedEvents.names().contains(name))
                .as("names that %s lacks", PromisedEvents.FILE)
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{event: digest, tick: 1, hash: a}",
                "{event: hash, tick: 1}",
                "{event: hash, tick: 1, hash: a, room: main}"
            })
    void aRenamedEventOrAMissingOrNewFieldIsNoticed(String json) {
        JsonObject event = JsonParser.parseString(json).getAsJsonObject();

        assertThatThrownBy(() -> PromisedEvents.check("replay", event))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("events.txt");
    }

    private List<String> listWhatIsBuilt() throws Exception {
        CommandListing listing = new CommandListing();
        CommandTree.all().forEach(listing::addCommand);
        listing.addTypedFields();
        listing.addDefaults();
        CommandRun server = serve(" --metrics 0");
        listing.addMetrics(MonitoringClient.get(server, "/metrics").body());
        listing.addFields(
                "health",
                JsonParser.parseString(MonitoringClient.get(server, "/health").body()));
        for (String file : List.of("format1.save", "format1.replay", "format1.report")) {
            tactus("inspect", FROZEN.resolve(file).toString())
                    .exitsWith(0)
                    .events()
                    .forEach(event -> listing.addFields("tactus inspect " + text(event, "event"), event));
        }
        return listing.lines();
    }

    private static List<String> without(List<String> lines, List<String> others) {
        return lines.stream().filter(line -> !others.contains(line)).toList();
    }
}
