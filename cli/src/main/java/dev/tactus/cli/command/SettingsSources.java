package dev.tactus.cli.command;

import dev.tactus.arena.ArenaGame;
import dev.tactus.config.Setting;
import dev.tactus.config.Settings;
import dev.tactus.config.SettingsLoader;
import dev.tactus.internal.reload.ConfigWatcher;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a run's settings come from: a file, then the environment, then the command line.
 *
 * @param config the file that the user named, if any
 * @param overrides each {@code KEY=VALUE} of the command line
 */
public record SettingsSources(
        Invocation invocation, @Nullable Path config, List<String> overrides) {
    /** The option that overrides a setting. */
    public static final String SET = "--set";

    /** A loader that knows Arena's settings too, and has read nothing yet. */
    public static SettingsLoader loader() {
        return new SettingsLoader(ArenaGame.MAP_SIZE);
    }

    /** Whether a setting was given with {@code --set}. A file or a variable may be meant for other commands too. */
    public static boolean isTyped(Settings settings, Setting<?> setting) {
        return settings.origin(setting).equals(SET);
    }

    /** The {@code bind} of a command that hosts no match, which {@code relay.address} must not open to other machines. */
    public static String bindWithoutRelay(Settings settings) {
        return settings.isSet(Settings.BIND) ? settings.get(Settings.BIND) : Settings.BIND.defaultValue();
    }

    /** The settings file, which need not exist unless the user named it. */
    public Path file() {
        return invocation.resolve(config == null ? Path.of("tactus.conf") : config);
    }

    /** These sources, for a server that follows their file. */
    public ConfigWatcher.Source watched() {
        return new ConfigWatcher.Source(file(), loader().known(), invocation.environment(), this::load);
    }

    /** Reads every source afresh. */
    public Settings load() {
        SettingsLoader loader = loader();
        Path file = file();
        // A dangling link is reported: ignoring it could start a server without its password.
        if (config != null || Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            loader.file(file, invocation.environment());
        }
        loader.environment(invocation.environment());
        for (String override : overrides) {
            int equals = override.indexOf('=');
            if (equals < 0) {
                throw new IllegalArgumentException("--set takes KEY=VALUE, as in --set tick-rate=128.");
            }
            loader.set(override.substring(0, equals).strip(), override.substring(equals + 1), SET);
        }
        return loader.load();
    }
}
