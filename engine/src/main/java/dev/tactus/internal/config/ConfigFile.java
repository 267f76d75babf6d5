package dev.tactus.internal.config;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueType;
import dev.tactus.internal.config.RawValue.Shape;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a HOCON file and its includes into keys and untyped values. */
public final class ConfigFile {
    private static final String VALUE = "value";

    /** Starts a name that no file has, under which a value is safe from being merged with those of other keys. */
    private static final String ALIAS = "\0";

    private final Set<String> keys;
    private final Map<String, String> standardKeys = new HashMap<>();

    /** In the order of each key's last assignment. */
    private final Map<String, History> histories = new LinkedHashMap<>();

    private final Map<String, Entry> entries = new LinkedHashMap<>();
    private final List<Assignment> assignments;
    private final Substitutions substitutions;

    /**
     * The value of one key.
     *
     * @param key the setting's name, or as it was written if there is no such setting
     * @param origin the file and line
     * @param touchesComment whether a comment starts directly after unquoted text, as in {@code abc#123}
     * @param replaced the earlier values of the key that a plain {@code =} has dropped
     */
    public record Entry(String key, RawValue value, String origin, boolean touchesComment, List<Entry> replaced) {}

    /** The assignments to one key: those that make up its value, and the earlier ones. */
    private record History(List<Assignment> live, List<Assignment> replaced) {
        Assignment last() {
            return live.get(live.size() - 1);
        }
    }

    private ConfigFile(Path file, Set<String> keys, Map<String, String> variables, Consumer<Path> onFile) {
        this.keys = keys;
        assignments = IncludeReader.read(file, key -> keys.contains(standardKey(key)), onFile);
        substitutions = new Substitutions(assignments, Environment.withoutLinks(variables), this::standardKey);
    }

    /**
     * The entries, in order. A key that is no setting is left out if a substitution uses it.
     *
     * @param keys the names of the settings
     * @param variables the environment, for substitutions
     * @param onFile is told of each file before it is opened, even if it is missing or the reading fails
     * @throws IllegalArgumentException with a message for the user
     */
    public static List<Entry> read(Path file, Set<String> keys, Map<String, String> variables, Consumer<Path> onFile) {
        ConfigFile reader = new ConfigFile(file, keys, variables, onFile);
        reader.assignments.stream()
                .filter(assignment -> !reader.substitutions.isUnset(assignment))
                .forEach(reader::record);
        reader.collect(file);
        return List.copyOf(reader.entries.values());
    }

    private String standardKey(String key) {
        return standardKeys.computeIfAbsent(
                key, unused -> Spelling.match(key, keys).orElse(key));
    }

    private void record(Assignment assignment) {
        String key = standardKey(assignment.key());
        History history = histories.remove(key);
        if (history == null) {
            history = new History(new ArrayList<>(), new ArrayList<>());
        }
        if (!assignment.appends() && !assignment.hasSubstitution()) {
            history.replaced().addAll(history.live());
            history.live().clear();
        }
        history.live().add(assignment);
        histories.put(key, history);
    }

    private void collect(Path file) {
        List<ConfigObject> parts = new ArrayList<>();
        histories.forEach((key, history) -> {
            if (keys.contains(key) || substitutions.uses(key) || isGroup(key)) {
                parts.addAll(parse(key, history));
            }
            if (isGroup(key)) {
                parts.addAll(parse(alias(key), history));
            }
        });
        Config resolved = Substitutions.resolve(parts, file.toString());
        histories.forEach((key, history) -> {
            if (keys.contains(key) || isGroup(key)) {
                add(key, valueOf(key, history, resolved), history);
            } else if (!substitutions.uses(key)) {
                addUnknown(key, history.last());
            } else if (history.last().touchesComment()) {
                throw Hocon.problem(history.last().origin(), needsQuotes("this value"));
            }
        });
    }

    /** What to tell a user whose unquoted text runs into a {@code #} or {@code //}. */
    public static String needsQuotes(String what) {
        return what + " would be cut off at a # or //. Put the whole value in double quotes, or a space before the"
                + " comment.";
    }

    /** Whether a key such as {@code timeout} holds settings, which a substitution can give it as a block. */
    private boolean isGroup(String key) {
        return !keys.contains(key) && keys.stream().anyMatch(setting -> setting.startsWith(key + "."));
    }

    private static String alias(String key) {
        return ALIAS + key.replace('.', '/');
    }

    /** Makes one assignment of each run of {@code +=}, since the library's time grows steeply with their number. */
    private List<ConfigObject> parse(String key, History history) {
        String path = Substitutions.path(key);
        List<Assignment> live = history.live();
        List<ConfigObject> parts = new ArrayList<>();
        for (int start = 0; start < live.size(); ) {
            Assignment first = live.get(start);
            List<Assignment> run = live.subList(start, live.size()).stream()
                    .takeWhile(Assignment::appends)
                    .toList();
            String value = run.isEmpty()
                    ? substitutions.text(first)
                    : run.stream().map(substitutions::text).collect(Collectors.joining(",", "${?" + path + "} [", "]"));
            parts.add(Hocon.parse(path + " = " + value, first.origin()));
            start += Math.max(1, run.size());
        }
        return parts;
    }

    private @Nullable ConfigValue valueOf(String key, History history, Config resolved) {
        if (!history.last().appends() && !history.last().hasSubstitution()) {
            return literal(history.last());
        }
        ConfigValue value = resolved.root();
        for (String name : (isGroup(key) ? alias(key) : key).split("\\.", -1)) {
            value = value instanceof ConfigObject block ? block.get(name) : null;
        }
        return value;
    }

    private static @Nullable ConfigValue literal(Assignment assignment) {
        return Hocon.parse(VALUE + " = " + String.join("", assignment.tokens()), assignment.origin())
                .get(VALUE);
    }

    private void add(String key, @Nullable ConfigValue value, History history) {
        Assignment last = history.last();
        if (value instanceof ConfigObject block && !keys.contains(key)) {
            History without = new History(history.live(), List.of());
            new TreeMap<>(block).forEach((name, child) -> add(standardKey(key + "." + name), child, without));
        } else if (value != null) {
            boolean substituted = history.live().stream().anyMatch(Assignment::hasSubstitution);
            RawValue raw = raw(value, last, substituted);
            if (raw.items().stream().anyMatch(text -> text.indexOf('\ufffd') >= 0)) {
                throw Hocon.problem(
                        last.origin(),
                        RawValue.printable(key) + " has bytes that are not UTF-8. Save the file as UTF-8.");
            }
            List<Entry> replaced = history.replaced().stream()
                    .map(earlier -> new Entry(key, rawAlone(earlier), earlier.origin(), false, List.of()))
                    .toList();
            entries.remove(key);
            entries.put(key, new Entry(key, raw, last.origin(), last.touchesComment(), replaced));
        }
    }

    /** In {@code password = abc,def=1} the unknown key is part of the password, so it is not named. */
    private void addUnknown(String key, Assignment assignment) {
        boolean followsSecret = keys.stream()
                .filter(RawValue::isSecret)
                .map(histories::get)
                .anyMatch(secret -> secret != null && secret.last().origin().equals(assignment.origin()));
        if (followsSecret) {
            throw Hocon.problem(assignment.origin(), Hocon.BAD_SYNTAX);
        }
        entries.put(key, new Entry(key, RawValue.of(""), assignment.origin(), false, List.of()));
    }

    /** What an assignment says by itself, which is not known if it has a substitution. */
    private static RawValue rawAlone(Assignment assignment) {
        ConfigValue value = assignment.hasSubstitution() ? null : literal(assignment);
        return value == null
                ? new RawValue(List.of(), Shape.OTHER, assignment.directory(), true)
                : raw(value, assignment, false);
    }

    private static RawValue raw(ConfigValue value, Assignment source, boolean substituted) {
        List<ConfigValue> items = flatten(value).toList();
        if (items.stream().allMatch(ConfigFile::isText)) {
            // A number comes back as it was written, so 60.5 and 007 keep all their digits.
            List<String> texts = items.stream()
                    .map(item -> item.atKey(VALUE).getString(VALUE))
                    .toList();
            return new RawValue(texts, isText(value) ? Shape.TEXT : Shape.LIST, source.directory(), substituted);
        }
        Shape shape = value.valueType() == ConfigValueType.NULL ? Shape.NULL : Shape.OTHER;
        return new RawValue(List.of(), shape, source.directory(), substituted);
    }

    /** HOCON makes a list within a list of {@code banned += [a, b]}. */
    private static Stream<ConfigValue> flatten(ConfigValue value) {
        return value instanceof ConfigList list
                ? list.stream().flatMap(item -> item instanceof ConfigList inner ? inner.stream() : Stream.of(item))
                : Stream.of(value);
    }

    private static boolean isText(ConfigValue value) {
        ConfigValueType type = value.valueType();
        return type == ConfigValueType.STRING || type == ConfigValueType.NUMBER || type == ConfigValueType.BOOLEAN;
    }
}
