package dev.tactus.cli.command;

import dev.tactus.cli.output.Output;
import dev.tactus.config.Setting;
import dev.tactus.config.Settings;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The streams, environment and directory of one run of the command. Tests supply their own, to run it in-process. */
public final class Invocation {
    private static final List<Setting<Optional<Path>>> WRITTEN = List.of(
            Settings.SAVE_FILE,
            Settings.REPLAY_FILE,
            Settings.CLIENT_REPLAY_FILE,
            Settings.REPORT_DIRECTORY,
            Settings.TRACE_FILE);

    private final InputStream input;
    private final PrintWriter out;
    private final boolean terminal;
    private final Output output;
    private final Map<String, String> environment;
    private final Path directory;
    private volatile boolean stopped;

    /** A run whose relative paths start at {@code directory}. */
    public Invocation(
            InputStream input,
            PrintWriter out,
            PrintWriter err,
            boolean terminal,
            Map<String, String> environment,
            Path directory) {
        this.input = input;
        this.out = out;
        this.terminal = terminal;
        this.output = new Output(out, err, terminal, this::stop);
        this.environment = environment;
        this.directory = directory;
    }

    /** Standard input. */
    public InputStream input() {
        return input;
    }

    /** Whether standard error is a terminal. */
    public boolean hasTerminal() {
        return terminal;
    }

    /** Standard output without escaping, for help texts alone. */
    public PrintWriter helpWriter() {
        return out;
    }

    /** Where everything else is printed. */
    public Output output() {
        return output;
    }

    /** The environment variables. */
    public Map<String, String> environment() {
        return environment;
    }

    /** A file that the user named. The shell does not expand the tilde in {@code --config=~/x}. */
    public Path resolve(Path path) {
        return path.startsWith("~") && path.getNameCount() > 1
                ? home().resolve(path.subpath(1, path.getNameCount()))
                : directory.resolve(path);
    }

    /** Resolves a file that the user named for reading. A missing file is a usage error, not a failed run. */
    public Path existing(Path path) {
        Path file = resolve(path);
        if (Files.notExists(file)) {
            throw new IllegalArgumentException("Cannot load " + file + ": there is no such file.");
        }
        return file;
    }

    /** The settings with the files that a match writes placed in this run's directory. */
    public Settings locate(Settings settings) {
        Settings located = settings;
        for (Setting<Optional<Path>> file : WRITTEN) {
            located = located.with(file, settings.get(file).map(this::resolve));
        }
        return located;
    }

    /**
     * The home directory. {@code HOME} comes first, since {@code user.home} ignores it and is "?" in some containers.
     */
    public Path home() {
        String home = environment.getOrDefault("HOME", "");
        return Path.of(home.isEmpty() ? System.getProperty("user.home") : home);
    }

    /** Asks the command to end cleanly. Any thread may call it. */
    public void stop() {
        stopped = true;
    }

    /** Whether the command should end. Any thread may ask. */
    public boolean isStopped() {
        return stopped;
    }
}
