package dev.tactus.internal.config;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigSyntax;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueType;
import dev.tactus.internal.config.Written.Shape;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a HOCON file into keys and untyped values. The parser's own messages quote the text around a mistake, which may
 * be a password, so neither they nor the exceptions that carry them leave this class.
 */
public final class ConfigFile {
    private static final Pattern INCLUDE = Pattern.compile("(?m)^[^#\\n]*\\binclude\\s");
    private static final Pattern NO_VALUE = Pattern.compile("\\s*[\\w.\"-]+\\s*[=:]\\s*((#|//).*)?");

    private final Path file;
    private final Path directory;
    private final Set<String> keys;
    private final List<Entry> entries = new ArrayList<>();

    /** One key of a file, with its dotted name. */
    public record Entry(String key, Written value, int line) {}

    private ConfigFile(Path file, Set<String> keys) {
        this.file = file;
        this.directory = Objects.requireNonNullElse(file.getParent(), Path.of(""));
        this.keys = keys;
    }

    /**
     * The file's entries in order of line.
     *
     * @param keys the names that stand for one value, so that a block there is not taken for a group of keys
     * @throws IllegalArgumentException with a message for the user
     */
    public static List<Entry> read(Path file, Set<String> keys) {
        ConfigFile reader = new ConfigFile(file, keys);
        reader.collect("", reader.parse(TextFile.read(file)));
        reader.entries.sort(Comparator.comparingInt(Entry::line).thenComparing(Entry::key));
        return reader.entries;
    }

    private ConfigObject parse(String text) {
        ConfigParseOptions options =
                ConfigParseOptions.defaults().setSyntax(ConfigSyntax.CONF).setIncluder(new NoIncludes());
        try {
            return ConfigFactory.parseString(text, options).root();
        } catch (UnsupportedOperationException e) {
            Matcher include = INCLUDE.matcher(text);
            int line = include.find() ? text.substring(0, include.end() - 1).split("\n", -1).length : 0;
            throw problem(line, "include is not supported. Put the settings in this file.");
        } catch (ConfigException e) {
            List<String> lines = text.lines().toList();
            int line =
                    lastLineWithText(lines, e.origin() == null ? 0 : e.origin().lineNumber());
            // HOCON takes the next line for a missing value, and stumbles only there.
            for (int suspect : new int[] {lastLineWithText(lines, line - 1), line}) {
                if (suspect > 0 && NO_VALUE.matcher(lines.get(suspect - 1)).matches()) {
                    throw problem(suspect, "this key has no value. Give it one, or remove the line.");
                }
            }
            throw problem(
                    line,
                    "cannot read this as key = value. Close every quote and bracket, and put double quotes around a"
                            + " value that has any of $ : = , + # ^ ? ! @ * & in it. Write a backslash as \\\\ there.");
        } catch (StackOverflowError e) {
            throw problem(0, "brackets are nested too deeply.");
        }
    }

    /** The parser notices an unfinished entry only on a later line, which may be blank or past the end. */
    private static int lastLineWithText(List<String> lines, int noticedAt) {
        int line = Math.min(noticedAt, lines.size());
        while (line > 1 && lines.get(line - 1).matches("\\s*((#|//).*)?")) {
            line--;
        }
        return line;
    }

    private void collect(String prefix, ConfigObject block) {
        block.forEach((name, value) -> {
            String key = prefix + name;
            int line = value.origin().lineNumber();
            try {
                if (value.valueType() == ConfigValueType.OBJECT && !keys.contains(key)) {
                    collect(key + ".", (ConfigObject) value);
                } else {
                    entries.add(new Entry(key, written(key, value), line));
                }
            } catch (ConfigException.NotResolved e) {
                throw problem(
                        line,
                        Written.printable(key) + " uses ${...} or +=, which are not supported."
                                + " A TACTUS_ environment variable can set any key.");
            }
        });
    }

    private Written written(String key, ConfigValue value) {
        if (isText(value)) {
            return new Written(List.of(text(key, value)), Shape.TEXT, directory);
        }
        if (value instanceof ConfigList list && list.stream().allMatch(ConfigFile::isText)) {
            return new Written(list.stream().map(item -> text(key, item)).toList(), Shape.LIST, directory);
        }
        String what = value.valueType() == ConfigValueType.NULL ? "null" : "a block or a nested list";
        return new Written(List.of(what), Shape.OTHER, directory);
    }

    private static boolean isText(ConfigValue value) {
        ConfigValueType type = value.valueType();
        return type == ConfigValueType.STRING || type == ConfigValueType.NUMBER || type == ConfigValueType.BOOLEAN;
    }

    /** A number comes back as it was written, so 60.5 and 007 keep all their digits. */
    private String text(String key, ConfigValue value) {
        String text = value.atKey("value").getString("value");
        if (text.indexOf('\ufffd') >= 0) {
            throw problem(
                    value.origin().lineNumber(),
                    Written.printable(key) + " has bytes that are not UTF-8. Save the file as UTF-8.");
        }
        return text;
    }

    private IllegalArgumentException problem(int line, String what) {
        return new IllegalArgumentException(file + (line > 0 ? ":" + line : "") + ": " + what);
    }
}
