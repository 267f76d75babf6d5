package dev.tactus.cli.play;

import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.command.SettingsSources;
import dev.tactus.config.Setting;
import dev.tactus.config.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The settings of a command that runs a server only for its own clients. */
final class LocalServerSettings {
    private LocalServerSettings() {}

    /**
     * Overrides whatever a real server's settings file could do wrong here: expose the match, take that server's port
     * or key, or keep the bots out.
     */
    static Settings settings(Settings given, int players, String command, Invocation invocation) {
        return withOwnFiles(given, command, invocation)
                .with(Settings.BIND, "127.0.0.1")
                .with(Settings.PORT, 0)
                .with(Settings.MIN_PLAYERS, 0)
                .with(Settings.LOBBY_ENABLED, false)
                .with(Settings.MAX_PLAYERS, Math.max(players, given.get(Settings.MAX_PLAYERS)))
                .with(Settings.SERVER_KEY_FILE, Optional.empty())
                .with(Settings.CLIENT_KEY_FILE, Optional.empty())
                .with(Settings.SERVER_FINGERPRINT, Optional.empty());
    }

    /** Keeps only output files that are new and were named with {@code --set}. Any other belongs to a real match. */
    private static Settings withOwnFiles(Settings given, String command, Invocation invocation) {
        Settings settings = given;
        for (Setting<Optional<Path>> key :
                List.of(Settings.SAVE_FILE, Settings.REPLAY_FILE, Settings.CLIENT_REPLAY_FILE, Settings.TRACE_FILE)) {
            Optional<Path> file = given.get(key).filter(path -> SettingsSources.isTyped(given, key));
            if (file.isPresent() && Files.exists(invocation.resolve(file.get()))) {
                invocation.output().problem(file.get() + " exists, so " + command + " does without " + key.key() + ".");
                file = Optional.empty();
            }
            settings = settings.with(key, file);
        }
        return settings;
    }
}
