package dev.tactus.cli;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.tactus.bench.Distribution;
import dev.tactus.bench.MachineInfo;
import dev.tactus.bench.emulator.EmulatorTraffic;
import dev.tactus.bench.process.JvmFootprint;
import dev.tactus.cli.command.SettingsSources;
import dev.tactus.config.Setting;
import dev.tactus.config.Settings;
import dev.tactus.internal.simulate.RunSummary;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** What scripts rely on, one promise a line, so that an addition changes no other line. */
final class CommandListing {
    private static final Set<String> WITH_PROMISED_DEFAULTS = Set.of("serve", "bots", "link", "replay", "inspect");

    /** The settings that a release may tune, by the patterns that docs/reference/compatibility.md gives. */
    private static final Pattern TUNABLE = Pattern.compile(
            "(?!max-players$)(.*max-.*|timeout\\..*|history-size|room\\.linger|prediction\\.window|signal\\.rate)");

    private static final Pattern METRIC_TYPE = Pattern.compile("(?m)^# TYPE (tactus_\\w+) (\\w+)");
    private static final Pattern METRIC_LABELS = Pattern.compile("(?m)^(tactus_\\w+)\\{(.*)}");
    private static final Pattern LABEL = Pattern.compile("(\\w+)=\"");

    private final SortedSet<String> lines = new TreeSet<>();

    List<String> lines() {
        return List.copyOf(lines);
    }

    void addCommand(CommandSpec command) {
        String name = command.qualifiedName();
        // One line for all that is required, since one more would break every script.
        List<String> required = new ArrayList<>();
        for (ArgSpec argument : command.args()) {
            List<String> spellings =
                    argument instanceof OptionSpec option ? List.of(option.names()) : List.of(argument.paramLabel());
            if (argument.required()) {
                required.add(spellings.get(0));
            }
            if (!argument.inherited()) {
                spellings.forEach(spelling -> lines.add(name + " " + spelling + ": " + shape(argument)));
            }
            if (WITH_PROMISED_DEFAULTS.contains(command.name()) && hasDefault(argument)) {
                lines.add(name + " " + spellings.get(0) + ": default " + argument.initialValue());
            }
        }
        lines.add(name + ": requires " + new TreeSet<>(required));
        // Only a benchmark has a type argument, which is its row.
        if (command.userObject().getClass().getGenericSuperclass() instanceof ParameterizedType benchmark) {
            addRecord(name + " result", (Class<?>) benchmark.getActualTypeArguments()[0]);
        }
    }

    /** The JSON fields that take their names from a type, and so change when one of its members is renamed. */
    void addTypedFields() throws ClassNotFoundException {
        addRecord("tactus serve status.rooms", Class.forName("dev.tactus.cli.serve.StatusEvent$RoomRow"));
        addRecord("tactus serve status.rooms.members", Class.forName("dev.tactus.cli.serve.StatusEvent$MemberRow"));
        addRecord("tactus bench machine", MachineInfo.class);
        addRecord("tactus bench soak sample", JvmFootprint.class);
        addRecord("tactus link summary", EmulatorTraffic.class);
        new RunSummary().faults().keySet().forEach(fault -> lines.add("tactus simulate summary.faults." + fault));
        addFields("distribution", new Gson().toJsonTree(Distribution.EMPTY));
    }

    void addDefaults() {
        for (Setting<?> setting : SettingsSources.loader().known()) {
            if (!TUNABLE.matcher(setting.key()).matches()) {
                lines.add("setting " + setting.key() + ": default "
                        + Settings.defaults().show(setting));
            }
        }
    }

    /** The names, types and labels in an answer of {@code /metrics}. */
    void addMetrics(String scrape) {
        METRIC_TYPE
                .matcher(scrape)
                .results()
                .forEach(type -> lines.add("metric " + type.group(1) + ": " + type.group(2)));
        for (Matcher series = METRIC_LABELS.matcher(scrape); series.find(); ) {
            List<String> labels = LABEL.matcher(series.group(2))
                    .results()
                    .map(label -> label.group(1))
                    .toList();
            lines.add("metric " + series.group(1) + ": labels " + labels);
        }
    }

    /** The path of every field, with those of nested objects and of the objects in arrays. */
    void addFields(String path, JsonElement json) {
        if (json instanceof JsonObject object) {
            object.asMap().forEach((field, value) -> {
                if (!field.equals("event")) {
                    lines.add(path + "." + field);
                    addFields(path + "." + field, value);
                }
            });
        } else if (json.isJsonArray()) {
            json.getAsJsonArray().forEach(item -> addFields(path, item));
        }
    }

    private void addRecord(String path, Class<?> type) {
        for (RecordComponent component : type.getRecordComponents()) {
            lines.add(path + "." + component.getName());
        }
    }

    private static boolean hasDefault(ArgSpec argument) {
        return !argument.inherited()
                && !argument.required()
                && argument.arity().max() > 0
                && argument.initialValue() != null;
    }

    private static String shape(ArgSpec argument) {
        if (argument.arity().max() == 0) {
            return "flag";
        }
        if (!argument.splitRegex().isEmpty()) {
            return "values, split at " + argument.splitRegex();
        }
        return argument.isMultiValue() ? "repeatable value" : "value";
    }
}
