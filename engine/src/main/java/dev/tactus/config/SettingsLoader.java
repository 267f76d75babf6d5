package dev.tactus.config;

import static dev.tactus.internal.config.Environment.PREFIX;

import dev.tactus.internal.config.ConfigFile;
import dev.tactus.internal.config.Environment;
import dev.tactus.internal.config.NumberTypes;
import dev.tactus.internal.config.RawValue;
import dev.tactus.internal.config.Spelling;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Lays sources over the defaults, each over those before it. The usual order is file, environment, command line. Every
 * method throws {@link SettingsException} at the first thing that is wrong. Not thread-safe.
 *
 * <h2>How values are written</h2>
 *
 * <ul>
 *   <li>In a key, case and the separators between words do not count: {@code tickRate} and {@code TICK_RATE} are
 *       {@code tick-rate}.
 *   <li>A whole number has no separators. {@code 60.0} is 60, and a rate may end in {@code Hz}. {@code 60.5} and
 *       {@code 1.000} are refused.
 *   <li>A time needs a unit: {@code ms}, {@code s}, {@code m} or {@code h}, also written as {@code sec}, {@code min},
 *       {@code minutes} and so on.
 *   <li>A size is in bytes, or in {@code kB}, {@code MB} or {@code GB} (powers of 1,000), or in {@code KiB},
 *       {@code MiB} or {@code GiB} (powers of 1,024). Case does not count.
 *   <li>A relative path starts at the file that names it, or otherwise at the working directory. {@code ~/} is the home
 *       directory.
 *   <li>{@code off}, {@code no}, {@code false}, {@code null}, {@code disabled} and the like mean {@code none}. A path
 *       cannot be {@code on}, {@code yes}, {@code true}, {@code 0} or {@code -}. Write a file of such a name as
 *       {@code ./off}. A password is always taken as it stands.
 *   <li>Outside a file, text needs no quotes, and the items of a list are separated by commas.
 * </ul>
 *
 * <h2>Files</h2>
 *
 * <ul>
 *   <li>A file is HOCON, in UTF-8 or in UTF-16 with a byte-order mark. Its {@code config-version} is optional and is 1.
 *       A file with a higher one is refused.
 *   <li>A value needs quotes if it has punctuation other than a dot, a hyphen, an underscore or a single slash. An
 *       address with a port and a URL of etcd need none.
 *   <li>Outside quotes, {@code #} and {@code //} start a comment. A password, path or text that runs straight into one,
 *       as in {@code abc#123}, is refused.
 *   <li>If a key is repeated, the last one counts. {@code +=} adds to a list, and a second {@code banned =} that would
 *       drop items of the first is refused.
 *   <li>{@code include "base.conf"} reads another file in its place. The path starts at the file that has the include,
 *       and must be a local file that exists. A cycle is refused. There can be 256 includes, nested 16 deep.
 *   <li><code>${NAME}</code> is an error if no key or variable has that name, whereas <code>${?NAME}</code> then leaves
 *       the setting as it was. A key that is no setting is allowed if a substitution uses it. There can be 256
 *       substitutions, which may copy a value 4,096 times.
 * </ul>
 */
public final class SettingsLoader {
    private static final int VERSION = 1;
    private static final Setting<Integer> FILE_VERSION =
            new Setting<>("config-version", VERSION, NumberTypes.integer(1, Integer.MAX_VALUE));
    private static final List<Setting<List<String>>> LISTS = List.of(Settings.BANNED, Settings.CLUSTER_ETCD);

    private final Map<String, Setting<?>> byKey = new LinkedHashMap<>();
    private final Map<String, Setting<?>> byVariable = new LinkedHashMap<>();
    private Settings settings = Settings.defaults();

    /**
     * Knows the engine's settings and these of the game. Any other key is refused.
     *
     * @throws IllegalArgumentException if two keys are the same, or differ only in dots and hyphens
     */
    public SettingsLoader(Setting<?>... gameSettings) {
        List<Setting<?>> all = new ArrayList<>(Settings.ENGINE);
        all.addAll(List.of(gameSettings));
        for (Setting<?> setting : all) {
            String variable = variableOf(setting.key());
            if (byVariable.put(variable, setting) != null) {
                throw new IllegalArgumentException("Two settings would both be read from " + variable);
            }
            byKey.put(setting.key(), setting);
        }
    }

    /** Every setting that this loader knows, the engine's first. */
    public List<Setting<?>> known() {
        return List.copyOf(byKey.values());
    }

    /**
     * Reads a HOCON file, which must exist, and the local files that it includes: up to 8 MiB in all. A substitution such
     * as <code>${PORT}</code> names a key of those files, or else a variable of this process's environment.
     */
    public SettingsLoader file(Path file) {
        return file(file, System.getenv());
    }

    /** As {@link #file(Path)}, where substitutions see these variables in place of the environment. */
    public SettingsLoader file(Path file, Map<String, String> variables) {
        List<ConfigFile.Entry> entries = entries(file, variables);
        // The version comes first: a newer file would otherwise be refused for its unknown keys.
        for (ConfigFile.Entry entry : entries) {
            if (entry.key().equals(FILE_VERSION.key())) {
                checkVersion(entry.value(), entry.origin());
            }
        }
        for (ConfigFile.Entry entry : entries) {
            if (!entry.key().equals(FILE_VERSION.key())) {
                assignEntry(find(entry.key(), entry.origin()), entry);
            }
        }
        return this;
    }

    /**
     * Reads variables such as {@code TACTUS_TICK_RATE}, normally from {@link System#getenv()}. A name that is nearly a
     * setting's is refused. Other names are left alone, since scripts and platforms use the prefix too, and so are the
     * variables that Kubernetes and Docker set for a service named tactus.
     */
    public SettingsLoader environment(Map<String, String> variables) {
        Map<Setting<?>, String> names = new HashMap<>();
        Environment.withoutLinks(variables).forEach((name, value) -> {
            if (!name.regionMatches(true, 0, PREFIX, 0, PREFIX.length())) {
                return;
            }
            Setting<?> setting = Spelling.match(name, byVariable.keySet())
                    .map(byVariable::get)
                    .orElse(null);
            if (setting == null) {
                refuseTypo(name);
                return;
            }
            String other = names.put(setting, name);
            if (other != null && !value.equals(variables.get(other))) {
                throw new SettingsException(other + " and " + name + " both set " + setting + ". Remove one.");
            }
            assign(setting, RawValue.of(value), name);
        });
        return this;
    }

    /**
     * Sets one key from text, which is taken as it is, without HOCON's quoting. A {@code +} after the key of a list adds to
     * it, and so does setting it again from the same origin.
     *
     * @param origin what messages and {@link Settings#origin} call the source, such as {@code --set}
     */
    public SettingsLoader set(String key, String value, String origin) {
        boolean appends = key.endsWith("+");
        Setting<?> setting = find(appends ? key.substring(0, key.length() - 1) : key, origin);
        Setting<List<String>> list =
                LISTS.stream().filter(setting::equals).findAny().orElse(null);
        if (appends && list == null) {
            throw new SettingsException(origin + ": " + setting + " is not a list, so += cannot add to it.");
        }
        Settings before = settings;
        assign(setting, RawValue.of(value), origin);
        if (list != null && (appends || before.origin(list).equals(origin))) {
            List<String> all = new ArrayList<>(before.get(list));
            all.addAll(settings.get(list));
            settings = settings.with(list, list.checked(all), origin);
        }
        return this;
    }

    /** The result, once the settings have been checked against each other. */
    public Settings load() {
        return settings.validate();
    }

    private List<ConfigFile.Entry> entries(Path file, Map<String, String> variables) {
        Set<String> keys = new LinkedHashSet<>(byKey.keySet());
        keys.add(FILE_VERSION.key());
        try {
            return ConfigFile.read(file, keys, variables, opened -> {});
        } catch (IllegalArgumentException e) {
            throw new SettingsException(String.valueOf(e.getMessage()));
        }
    }

    private static void checkVersion(RawValue raw, String origin) {
        int version = FILE_VERSION.read(raw, origin);
        if (version > VERSION) {
            throw new SettingsException(origin + ": config-version is " + version
                    + ", but this Tactus reads files up to version " + VERSION + ". Use a newer Tactus.");
        }
    }

    private void assignEntry(Setting<?> setting, ConfigFile.Entry entry) {
        assign(setting, entry.value(), entry.origin());
        // In `none#comment` nothing is cut off.
        if (entry.touchesComment() && setting.isFreeText() && !Optional.empty().equals(settings.get(setting))) {
            throw new SettingsException(entry.origin() + ": " + ConfigFile.needsQuotes(setting.key()));
        }
        if (setting.equals(Settings.BANNED)) {
            refuseDroppedBans(entry);
        }
    }

    /** A second line for a list is nearly always meant to add to it, but HOCON replaces the first. */
    private void refuseDroppedBans(ConfigFile.Entry entry) {
        Set<String> kept = Set.copyOf(settings.get(Settings.BANNED));
        for (ConfigFile.Entry earlier : entry.replaced()) {
            if (earlier.value().substituted()
                    || !kept.containsAll(Settings.BANNED.read(earlier.value(), earlier.origin()))) {
                throw new SettingsException(entry.origin() + ": this would drop the list that " + earlier.origin()
                        + " gives banned. Write banned += to add to it, or remove one of the lines.");
            }
        }
    }

    private void refuseTypo(String variable) {
        String name = variable.substring(PREFIX.length());
        String key = Spelling.nearest(name, byKey.keySet());
        if (variable.startsWith(PREFIX) && Spelling.isTypo(name, key)) {
            throw new SettingsException(
                    RawValue.printable(variable) + ": there is no such setting. Did you mean " + variableOf(key) + "?");
        }
    }

    private Setting<?> find(String key, String origin) {
        return Spelling.match(key, byKey.keySet())
                .map(byKey::get)
                .orElseThrow(() -> new SettingsException(origin + ": there is no setting "
                        + RawValue.of(key).describe() + ". Did you mean " + Spelling.nearest(key, byKey.keySet())
                        + "?"));
    }

    private <T> void assign(Setting<T> setting, RawValue value, String origin) {
        settings = settings.with(setting, setting.read(value, origin), origin);
    }

    private static String variableOf(String key) {
        return PREFIX + key.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_");
    }
}
