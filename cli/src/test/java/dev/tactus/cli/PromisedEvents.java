package dev.tactus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The JSON events of each command and their fields, as {@code events.txt} lists them. */
final class PromisedEvents {
    static final Path FILE = Path.of("src/test/resources/dev/tactus/cli/events.txt");

    private static final String RECORD = "*";
    private static final String OPTIONAL = "?";

    /** By command, and then by event. */
    private static final Map<String, Map<String, List<String>>> FIELDS = read();

    private PromisedEvents() {}

    /** Requires that a run has printed only listed events, each with its listed fields. */
    static void check(List<String> args, CommandRun run) {
        // The events of inspect come from the schemas, so it has no lines here.
        if (args.contains("--json") && !args.contains("inspect")) {
            args.stream()
                    .filter(FIELDS::containsKey)
                    .findFirst()
                    .ifPresent(command -> run.events().forEach(event -> check(command, event)));
        }
    }

    static void check(String command, JsonObject event) {
        String name = event.get("event").getAsString();
        String what = "`" + command + " " + name + "` against " + FILE;
        List<String> listed = FIELDS.get(command).get(name);
        assertThat(listed).as(what).isNotNull();
        List<String> printed =
                event.keySet().stream().filter(field -> !field.equals("event")).toList();
        assertThat(listed)
                .as("fields that are missing from %s", what)
                .filteredOn(field -> !field.equals(RECORD) && !field.endsWith(OPTIONAL))
                .isSubsetOf(printed);
        if (!listed.contains(RECORD)) {
            assertThat(printed)
                    .as("fields that are new in %s", what)
                    .isSubsetOf(plain(listed).toList());
        }
    }

    /** Those of all events and fields. */
    static Set<String> names() {
        Set<String> names = new TreeSet<>();
        FIELDS.values()
                .forEach(events -> events.forEach((event, fields) -> {
                    names.add(event);
                    plain(fields).forEach(names::add);
                }));
        return names;
    }

    private static Stream<String> plain(List<String> fields) {
        return fields.stream().filter(field -> !field.equals(RECORD)).map(field -> field.replace(OPTIONAL, ""));
    }

    private static Map<String, Map<String, List<String>>> read() {
        Map<String, Map<String, List<String>>> all = new HashMap<>();
        try (Stream<String> lines = Files.lines(FILE)) {
            lines.filter(line -> !line.isBlank() && !line.startsWith("#")).forEach(line -> {
                List<String> words = List.of(line.split(":? +"));
                for (String command : words.get(0).split(",")) {
                    all.computeIfAbsent(command, key -> new HashMap<>())
                            .put(words.get(1), words.subList(2, words.size()));
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return all;
    }
}
