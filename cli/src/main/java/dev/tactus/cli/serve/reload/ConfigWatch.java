package dev.tactus.cli.serve.reload;

import dev.tactus.cli.output.Line;
import dev.tactus.cli.output.Output;
import dev.tactus.cli.output.Text;
import dev.tactus.config.Setting;
import dev.tactus.config.Settings;
import dev.tactus.internal.config.ConfigFile;
import dev.tactus.internal.config.Written;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Looks at a server's configuration file, passes on a new {@code tick-rate}, and says why any other edit has no effect.
 * Its messages name keys and no values, since one is a password. One thread at a time uses it.
 */
public final class ConfigWatch {
    /** How long a file must stand still, as it may be half written. */
    static final long SETTLE_NS = TimeUnit.MILLISECONDS.toNanos(300);

    /** The same, for one that is missing, breaks off inside a line, or has lost a key. */
    static final long DOUBT_NS = TimeUnit.MILLISECONDS.toNanos(1500);

    private static final String KEPT = " The server goes on as it was.";

    private final Source source;
    private final Settings running;
    private final IntConsumer setTickRate;
    private final Output output;
    private final boolean isWatchable;
    private Map<String, Written> written = Map.of();
    private int tickRate;
    private Stamp seen;
    private long seenSinceNs;
    private @Nullable Stamp handled;

    /**
     * Where a command's settings come from.
     *
     * @param file the file, which need not exist
     * @param known every key that it may have
     * @param load reads all sources again, and throws {@link IllegalArgumentException} if one is wrong
     */
    public record Source(Path file, List<Setting<?>> known, Supplier<Settings> load) {}

    /** Starts from the settings that the source gave the server. */
    public ConfigWatch(Source source, Settings running, IntConsumer setTickRate, Output output, long nowNs) {
        this.source = source;
        this.running = running;
        this.setTickRate = setTickRate;
        this.output = output;
        tickRate = running.get(Settings.TICK_RATE);
        seen = Stamp.of(source.file());
        seenSinceNs = nowNs;
        // A pipe has given all that it had.
        isWatchable = seen.kind() != Stamp.Kind.UNREADABLE;
        if (seen.kind() != Stamp.Kind.FILE || seen.size() == 0) {
            handled = seen;
        } else {
            try {
                written = entries();
            } catch (IllegalArgumentException e) {
                // It was edited since the server read it. The first look, which covers that time, reports this.
            }
        }
    }

    /** Call it a few times a second. */
    public void look(long nowNs) {
        if (!isWatchable) {
            return;
        }
        Stamp stamp = Stamp.of(source.file());
        if (!stamp.equals(seen)) {
            seen = stamp;
            seenSinceNs = nowNs;
        } else if (!stamp.equals(handled) && nowNs - seenSinceNs >= (stamp.looksWhole() ? SETTLE_NS : DOUBT_NS)) {
            handled = stamp;
            switch (stamp.kind()) {
                case MISSING -> reject(source.file() + " is gone." + KEPT);
                case UNREADABLE -> reject(source.file() + " is not a file that can be read." + KEPT);
                case FILE -> read(stamp, nowNs - seenSinceNs);
            }
        }
    }

    private void read(Stamp stamp, long stillNs) {
        if (stamp.size() == 0) {
            reject(source.file() + " is empty." + KEPT);
            return;
        }
        Map<String, Written> entries;
        Settings settings;
        try {
            entries = entries();
            settings = source.load().get();
        } catch (IllegalArgumentException e) {
            if (isStill(stamp)) {
                reject(e.getMessage() + KEPT);
            }
            return;
        }
        if (stillNs < DOUBT_NS && !entries.keySet().containsAll(written.keySet())) {
            handled = null;
        } else if (isStill(stamp)) {
            takeUp(entries, settings);
        }
    }

    private boolean isStill(Stamp stamp) {
        return Stamp.of(source.file()).equals(stamp);
    }

    private void takeUp(Map<String, Written> entries, Settings settings) {
        List<String> waiting = new ArrayList<>();
        for (Setting<?> setting : source.known()) {
            boolean isEdited = !Objects.equals(entries.get(setting.key()), written.get(setting.key()));
            boolean isOverridden =
                    settings.isSet(setting) && !settings.origin(setting).startsWith(source.file() + ":");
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
        output.event(
                Line.of("configChanged").with("file", source.file().toString()).with("tickRate", rate),
                source.file() + " now asks for " + Text.count(rate, "tick") + " a second.");
        setTickRate.accept(rate);
    }

    private Map<String, Written> entries() {
        Map<String, Written> entries = new HashMap<>();
        ConfigFile.read(source.file(), source.known().stream().map(Setting::key).collect(Collectors.toSet()))
                .forEach(entry -> entries.put(entry.key(), entry.value()));
        return entries;
    }

    private void reject(String reason) {
        output.event(Line.of("configRejected").with("reason", reason), reason);
    }
}
