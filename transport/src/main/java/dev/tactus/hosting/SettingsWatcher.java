package dev.tactus.hosting;

import dev.tactus.config.Setting;
import dev.tactus.config.Settings;
import dev.tactus.config.SettingsException;
import dev.tactus.config.SettingsLoader;
import dev.tactus.internal.loop.DaemonThreads;
import dev.tactus.internal.reload.ConfigWatcher;
import dev.tactus.internal.text.Phrases;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;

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
    /** Where a server's settings come from, if that is more than a file. It is called on the watcher's thread. */
    public interface Source {
        /** The file to watch. It may be missing until later. */
        Path file();

        /**
         * Reads all sources again.
         *
         * @throws IllegalArgumentException if one is wrong, as {@link SettingsLoader} does
         */
        Settings load();

        /** Every key that the file may have, as {@link SettingsLoader#known} gives them. */
        default List<Setting<?>> known() {
            return new SettingsLoader().known();
        }

        /** The variables that the file's substitutions see. */
        default Map<String, String> variables() {
            return System.getenv();
        }
    }

    /** Hears of edits, on the watcher's thread. By default each goes to the log. */
    public interface Listener {
        /** The file asks for another rate, which the rooms are about to get. */
        default void onTickRate(Path file, int tickRate) {
            LOG.log(Level.INFO, file + " now asks for " + Phrases.count(tickRate, "tick") + " a second.");
        }

        /** An edit has no effect. The reason is a sentence for the operator. */
        default void onRejected(String reason) {
            LOG.log(Level.WARNING, reason);
        }
    }

    private record FileSource(Path file, List<Setting<?>> gameSettings) implements Source {
        @Override
        public Settings load() {
            return loader().file(file).load();
        }

        @Override
        public List<Setting<?>> known() {
            return loader().known();
        }

        private SettingsLoader loader() {
            return new SettingsLoader(gameSettings.toArray(Setting<?>[]::new));
        }
    }

    private static final System.Logger LOG = System.getLogger(SettingsWatcher.class.getName());
    private static final long INTERVAL_NS = 300_000_000;
    private static final long END_MS = 1000;

    private final Thread thread;
    private volatile boolean closed;

    private SettingsWatcher(Room main, ConfigWatcher files) {
        thread = DaemonThreads.create("tactus-config", () -> {
            while (!closed && main.phase() != Room.Phase.CLOSED) {
                files.check(System.nanoTime());
                LockSupport.parkNanos(INTERVAL_NS);
            }
        });
    }

    /**
     * Follows the file from which {@link Settings#load} gave the server its settings, and logs each edit.
     *
     * @param gameSettings the game's own keys that the file may have
     * @throws SettingsException if the file is missing or anything in it is wrong
     */
    public static SettingsWatcher start(Server<?> server, Path file, Setting<?>... gameSettings) {
        Source source = new FileSource(file, List.of(gameSettings));
        return start(server, source.load(), source, new Listener() {});
    }

    /**
     * Follows a file among other sources. An edit of a key that one of those overrides is rejected.
     *
     * @param running what the source gave when the server started
     */
    public static SettingsWatcher start(Server<?> server, Settings running, Source source, Listener listener) {
        IntConsumer setTickRate = rate -> {
            listener.onTickRate(source.file(), rate);
            server.setTickRate(rate);
        };
        ConfigWatcher files = new ConfigWatcher(
                new ConfigWatcher.Source(source.file(), source.known(), source.variables(), source::load),
                running,
                setTickRate,
                listener::onRejected,
                System.nanoTime());
        SettingsWatcher watcher = new SettingsWatcher(server.room(), files);
        watcher.thread.start();
        return watcher;
    }

    /** Stops watching, and waits a second at most for a read that is under way. */
    @Override
    public void close() {
        closed = true;
        // An interrupt would make a good file look unreadable.
        LockSupport.unpark(thread);
        try {
            thread.join(END_MS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
