package dev.tactus.internal.reload;

import dev.tactus.config.Setting;
import dev.tactus.config.Settings;
import dev.tactus.internal.config.ConfigFile;
import dev.tactus.internal.config.RawValue;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Watches a server's configuration file and its includes, passes on a new {@code tick-rate}, and says why any other edit has no effect.
 * Its messages name keys and no values, since one is a password. One thread at a time uses it.
 */
public final class ConfigWatcher {
    /** How long a file must stay unchanged before it is read, since it may be half written. */
    static final long SETTLE_NS = TimeUnit.MILLISECONDS.toNanos(300);

    /** The same, for a file that looks incomplete: it is missing, ends inside a line, or has lost a key. */
    static final long INCOMPLETE_SETTLE_NS = TimeUnit.MILLISECONDS.toNanos(1500);

    private static final String KEPT = " The server goes on as it was.";

    private final Source source;
    private final Settings running;
    private final IntConsumer setTickRate;
    private final Consumer<String> onRejected;
    private final boolean isWatchable;
    private Map<String, ConfigFile.Entry> written = Map.of();
    private int tickRate;

    /** The file and its includes, as they were at the last check. */
    private Map<Path, FileVersion> seen = new LinkedHashMap<>();

    private long seenSinceNs;
    private boolean isHandled;

    /**
     * Where the server's settings come from.
     *
     * @param file the file, which need not exist
     * @param known every key that it may have
     * @param variables the environment, for the file's substitutions
     * @param load reads all sources again, and throws {@link IllegalArgumentException} if one is wrong
     */
    public record Source(Path file, List<Setting<?>> known, Map<String, String> variables, Supplier<Settings> load) {}

    /** Starts from the settings that the source gave the server. */
    public ConfigWatcher(
            Source source, Settings running, IntConsumer setTickRate, Consumer<String> onRejected, long nowNs) {
        this.source = source;
        this.running = running;
        this.setTickRate = setTickRate;
        this.onRejected = onRejected;
        tickRate = running.get(Settings.TICK_RATE);
        FileVersion version = FileVersion.of(source.file());
        seen.put(source.file(), version);
        seenSinceNs = nowNs;
        // A pipe cannot be read a second time.
        isWatchable = version.kind() != FileVersion.Kind.UNREADABLE;
        isHandled = version.kind() != FileVersion.Kind.FILE || version.size() == 0;
        if (!isHandled) {
            try {
                written = entries(seen);
            } catch (IllegalArgumentException e) {
                // The file was edited after the server read it. The first check reports the error.
            }
        }
    }

    /** Checks the files, and applies an edit that has settled. Call it a few times a second. */
    public void check(long nowNs) {
        if (!isWatchable) {
            return;
        }
        Map<Path, FileVersion> versions = currentVersions();
        boolean looksWhole = versions.values().stream().allMatch(FileVersion::looksWhole);
        if (!versions.equals(seen)) {
            seen = versions;
            seenSinceNs = nowNs;
            isHandled = false;
        } else if (!isHandled && nowNs - seenSinceNs >= (looksWhole ? SETTLE_NS : INCOMPLETE_SETTLE_NS)) {
            isHandled = true;
            FileVersion main = Objects.requireNonNull(seen.get(source.file()));
            if (main.kind() == FileVersion.Kind.MISSING) {
                reject(source.file() + " is gone." + KEPT);
            } else if (main.kind() == FileVersion.Kind.UNREADABLE) {
                reject(source.file() + " is not a file that can be read." + KEPT);
            } else if (main.size() == 0) {
                reject(source.file() + " is empty." + KEPT);
            } else {
                read(nowNs);
            }
        }
    }

    private void read(long nowNs) {
        Map<Path, FileVersion> opened = new LinkedHashMap<>();
        Map<String, ConfigFile.Entry> entries;
        Settings settings;
        try {
            entries = entries(opened);
            settings = source.load().get();
        } catch (IllegalArgumentException e) {
            if (hasSettled(opened, nowNs)) {
                reject(e.getMessage() + KEPT);
            }
            return;
        }
        if (nowNs - seenSinceNs < INCOMPLETE_SETTLE_NS && !entries.keySet().containsAll(written.keySet())) {
            isHandled = false;
        } else if (hasSettled(opened, nowNs)) {
            apply(entries, settings);
        }
    }

    /** Watches the files that were just read from now on. Returns false if one is new or has changed meanwhile. */
    private boolean hasSettled(Map<Path, FileVersion> opened, long nowNs) {
        boolean wereSeen = seen.entrySet().containsAll(opened.entrySet());
        seen = opened;
        isHandled = wereSeen && currentVersions().equals(opened);
        if (!isHandled) {
            seenSinceNs = nowNs;
        }
        return isHandled;
    }

    private Map<Path, FileVersion> currentVersions() {
        Map<Path, FileVersion> versions = new LinkedHashMap<>();
        seen.keySet().forEach(file -> versions.put(file, FileVersion.of(file)));
        return versions;
    }

    private void apply(Map<String, ConfigFile.Entry> entries, Settings settings) {
        List<String> waiting = new ArrayList<>();
        for (Setting<?> setting : source.known()) {
            ConfigFile.Entry entry = entries.get(setting.key());
            boolean isEdited = !Objects.equals(valueOf(entry), valueOf(written.get(setting.key())));
            boolean isOverridden = settings.isSet(setting)
                    && seen.keySet().stream()
                            .noneMatch(file -> settings.origin(setting).startsWith(file + ":"));
            if (isOverridden) {
                if (isEdited) {
                    reject("The edit of " + setting + " in " + source.file() + " has no effect, since "
                            + settings.origin(setting) + " overrides it.");
                }
            } else if (setting.equals(Settings.TICK_RATE)) {
                // A loaded world has a rate of its own, so even writing down the default can be a change.
                if (isEdited || settings.get(Settings.TICK_RATE) != tickRate) {
                    changeTickRate(settings.get(Settings.TICK_RATE));
                }
            } else if (isEdited && !settings.get(setting).equals(running.get(setting))) {
                waiting.add(setting.key());
            }
        }
        if (!waiting.isEmpty()) {
            reject("The edit of " + String.join(", ", waiting) + " in " + source.file()
                    + " needs a restart. Only tick-rate can change while the server runs.");
        }
        written = entries;
    }

    private void changeTickRate(int rate) {
        tickRate = rate;
        setTickRate.accept(rate);
    }

    /** Also notes the version of each file just before it is read. */
    private Map<String, ConfigFile.Entry> entries(Map<Path, FileVersion> opened) {
        Set<String> keys = source.known().stream().map(Setting::key).collect(Collectors.toSet());
        return ConfigFile.read(source.file(), keys, source.variables(), file -> opened.put(file, FileVersion.of(file)))
                .stream()
                .collect(Collectors.toMap(ConfigFile.Entry::key, entry -> entry));
    }

    private static @Nullable RawValue valueOf(ConfigFile.@Nullable Entry entry) {
        return entry == null ? null : entry.value();
    }

    private void reject(String reason) {
        onRejected.accept(reason);
    }
}
