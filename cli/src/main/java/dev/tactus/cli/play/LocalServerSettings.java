package dev.tactus.cli.play;

import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.command.SettingsSources;
import dev.tactus.config.Setting;
import dev.tactus.config.Settings;
import dev.tactus.match.ServerOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The settings of a command that runs a server beside its own clients. */
final class LocalServerSettings {
    private LocalServerSettings() {}

    /**
     * Overrides whatever a real server's settings file could do wrong here: expose the match, take that server's port
     * or key, or keep the bots out.
     */
    static Settings settings(Settings given, int players, String command, Invocation invocation) {
        return forFriends(given, players, command, invocation)
                .with(Settings.BIND, "127.0.0.1")
                .with(Settings.PORT, 0)
                .with(Settings.RELAY_ADDRESS, Optional.empty())
                .with(Settings.RELAY_ONLY, false)
                .with(Settings.MIGRATION_ENABLED, false)
                .with(Settings.SERVER_KEY_FILE, Optional.empty())
                .with(Settings.CLIENT_KEY_FILE, Optional.empty());
    }

    /** As {@link #settings}, but it keeps the address, the relay, and the keys from which a lasting code follows. */
    static Settings forFriends(Settings given, int players, String command, Invocation invocation) {
        return withOwnFiles(given, command, invocation)
                .with(Settings.MIN_PLAYERS, 0)
                .with(Settings.LOBBY_ENABLED, false)
                .with(Settings.MAX_PLAYERS, Math.max(players, given.get(Settings.MAX_PLAYERS)))
                .with(Settings.CLUSTER_ETCD, List.of())
                .with(Settings.SERVER_FINGERPRINT, Optional.empty());
    }

    /** For a bot or player who takes a match over. The files in the settings belong to another server, so it has none. */
    static ServerOptions successor(Settings given, Invocation invocation) {
        return ServerOptions.of(invocation.locate(Settings.defaults()
                .with(Settings.SERVER_KEY_FILE, Optional.empty())
                .with(Settings.SERVER_NAME, given.get(Settings.SERVER_NAME))
                .with(Settings.QUERY_ENABLED, given.get(Settings.QUERY_ENABLED))
                .with(Settings.DISCOVERY_ENABLED, given.get(Settings.DISCOVERY_ENABLED))
                .with(Settings.REPORT_DIRECTORY, given.get(Settings.REPORT_DIRECTORY))));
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
