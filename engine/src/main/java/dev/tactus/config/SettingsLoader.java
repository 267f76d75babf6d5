package dev.tactus.config;

import dev.tactus.internal.config.ConfigFile;
import dev.tactus.internal.config.Quantities;
import dev.tactus.internal.config.Spelling;
import dev.tactus.internal.config.Written;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Lays sources over the defaults, each over those before it. The usual order is file, environment, command line. Every
 * method throws {@link SettingsException} at the first thing that is wrong. Not thread-safe.
 */
public final class SettingsLoader {
    private static final int VERSION = 1;
    private static final String PREFIX = "TACTUS_";
    private static final Setting<Integer> FILE_VERSION =
            new Setting<>("config-version", VERSION, Quantities.integer(1, Integer.MAX_VALUE));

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
            String variable = PREFIX + setting.key().toUpperCase(Locale.ROOT).replaceAll("[.-]", "_");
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

    /** Reads a HOCON file of up to 8 MiB, which must exist. Includes and substitutions are refused. */
    public SettingsLoader file(Path file) {
        List<ConfigFile.Entry> entries = entries(file);
        // The version comes first: a newer file would otherwise be refused for its unknown keys.
        for (ConfigFile.Entry entry : entries) {
            if (entry.key().equals(FILE_VERSION.key())) {
                checkVersion(entry.value(), file + ":" + entry.line());
            }
        }
        for (ConfigFile.Entry entry : entries) {
            if (!entry.key().equals(FILE_VERSION.key())) {
                put(entry.key(), entry.value(), file + ":" + entry.line());
            }
        }
        return this;
    }

    /**
     * Reads variables such as {@code TACTUS_TICK_RATE}, normally from {@link System#getenv()}. A name that is nearly a
     * setting's is refused. Other names are left alone, since scripts and platforms use the prefix too.
     */
    public SettingsLoader environment(Map<String, String> variables) {
        new TreeMap<>(variables).forEach((name, value) -> {
            Setting<?> setting = byVariable.get(name);
            if (setting != null) {
                assign(setting, Written.of(value), name);
            } else if (name.startsWith(PREFIX)) {
                refuseSlip(name);
            }
        });
        return this;
    }

    /**
     * Sets one key from text, which is taken as it is, without HOCON's quoting.
     *
     * @param origin what messages and {@link Settings#origin} call the source, such as {@code --set}
     */
    public SettingsLoader set(String key, String value, String origin) {
        put(key, Written.of(value), origin);
        return this;
    }

    /** The result, once the settings have been checked against each other. */
    public Settings load() {
        return settings.validate();
    }

    private List<ConfigFile.Entry> entries(Path file) {
        Set<String> keys = new LinkedHashSet<>(byKey.keySet());
        keys.add(FILE_VERSION.key());
        try {
            return ConfigFile.read(file, keys);
        } catch (IllegalArgumentException e) {
            throw new SettingsException(String.valueOf(e.getMessage()));
        }
    }

    private static void checkVersion(Written written, String origin) {
        int version = FILE_VERSION.read(written, origin);
        if (version > VERSION) {
            throw new SettingsException(origin + ": config-version is " + version
                    + ", but this Tactus reads files up to version " + VERSION + ". Use a newer Tactus.");
        }
    }

    private void refuseSlip(String name) {
        String word = name.substring(PREFIX.length());
        String key = Spelling.nearest(word, byKey.keySet());
        if (Spelling.isSlip(word, key)) {
            throw new SettingsException(Written.printable(name) + ": there is no such setting. Did you mean "
                    + Spelling.nearest(PREFIX + key, byVariable.keySet()) + "?");
        }
    }

    private void put(String key, Written value, String origin) {
        Setting<?> setting = byKey.get(key);
        if (setting == null) {
            // With its = forgotten, a password that has one inside would be read as part of the key.
            String shown = key.replaceFirst("(?is)(password)[\\s:].*", "$1 ...");
            throw new SettingsException(origin + ": there is no setting "
                    + Written.of(shown).describe() + ". Did you mean " + Spelling.nearest(key, byKey.keySet()) + "?");
        }
        assign(setting, value, origin);
    }

    private <T> void assign(Setting<T> setting, Written value, String origin) {
        settings = settings.with(setting, setting.read(value, origin), origin);
    }
}
