package dev.tactus.cli;

import static java.util.stream.Collectors.toMap;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * Gives each test a working directory and home of its own. Afterwards it ends whatever is still running, and holds all
 * JSON that was printed to the {@link PromisedEvents}.
 */
abstract class CommandFixture {
    final Map<String, String> environment = new HashMap<>();
    private final Map<CommandRun, List<String>> runs = new LinkedHashMap<>();

    @TempDir
    Path directory;

    @BeforeEach
    void moveHome() {
        environment.put("HOME", directory.toString());
    }

    @AfterEach
    void endRuns() {
        runs.keySet().forEach(CommandRun::kill);
        runs.forEach((run, args) -> PromisedEvents.check(args, run));
    }

    /** Starts a command on a thread. The line is split at spaces, and further arguments are taken whole. */
    CommandRun tactus(String line, String... more) throws IOException {
        List<String> args = arguments(line, more);
        return keep(CommandRun.onThread(directory, Map.copyOf(environment), args), args);
    }

    /** Starts a command in a JVM of its own. */
    CommandRun process(String line) throws IOException {
        return process(List.of(), line);
    }

    /** As {@link #process(String)}, through a launcher such as that of a network namespace. */
    CommandRun process(List<String> launcher, String line) throws IOException {
        List<String> args = arguments(line);
        return keep(CommandRun.inProcess(launcher, directory, environment, args), args);
    }

    static String text(JsonObject event, String field) {
        return event.get(field).getAsString();
    }

    static long number(JsonObject event, String field) {
        return event.get(field).getAsLong();
    }

    /** The value of one field by that of another. */
    static Map<String, String> pairs(List<JsonObject> events, String key, String value) {
        return events.stream().collect(toMap(event -> text(event, key), event -> text(event, value)));
    }

    /** Starts a server on a free port. The options begin with a space. */
    CommandRun serve(String options) throws IOException {
        return tactus("serve --json --set port=0" + options);
    }

    private CommandRun keep(CommandRun run, List<String> args) {
        runs.put(run, args);
        return run;
    }

    private static List<String> arguments(String line, String... more) {
        List<String> args = new ArrayList<>(line.isEmpty() ? List.of() : List.of(line.split(" ")));
        args.addAll(List.of(more));
        return args;
    }
}
