package dev.tactus.hosting;

import dev.tactus.config.Setting;
import dev.tactus.config.Settings;
import dev.tactus.config.SettingsException;
import dev.tactus.config.SettingsLoader;
import dev.tactus.internal.reload.ConfigWatcher;
import dev.tactus.internal.reload.ReloadThread;
import dev.tactus.internal.text.Phrases;
import dev.tactus.match.Server;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.function.Supplier;

/**
 * Follows a server's settings file and its includes, and gives every room a new {@code tick-rate}. Any other edit, and
 * any mistake, changes nothing and is reported.
 *
 * <pre>{@code
 * SettingsWatcher.start(server, Path.of("tactus.conf"));
 * }</pre>
 *
 * <p>It reads the files on a daemon thread of its own, which ends with the server or with {@link #close}.
 */
public final class SettingsWatcher implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(SettingsWatcher.class.getName());

    private final ReloadThread thread;

    private SettingsWatcher(ReloadThread thread) {
        this.thread = thread;
    }

    /**
     * Follows the file from which {@link Settings#load} gave the server its settings, and logs each edit.
     *
     * @param gameSettings the game's own keys that the file may have
     * @throws SettingsException if the file is missing or anything in it is wrong
     */
    public static SettingsWatcher start(Server<?> server, Path file, Setting<?>... gameSettings) {
        Setting<?>[] own = gameSettings.clone();
        Supplier<Settings> load = () -> new SettingsLoader(own).file(file).load();
        return new SettingsWatcher(ReloadThread.start(
                server,
                new ConfigWatcher.Source(file, new SettingsLoader(own).known(), System.getenv(), load),
                load.get(),
                rate -> LOG.log(Level.INFO, file + " now asks for " + Phrases.count(rate, "tick") + " a second."),
                reason -> LOG.log(Level.WARNING, reason)));
    }

    /** Stops watching, and waits a second at most for a read that is under way. */
    @Override
    public void close() {
        thread.close();
    }
}
