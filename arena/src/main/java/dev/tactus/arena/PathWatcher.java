package dev.tactus.arena;

import dev.tactus.match.Client;
import dev.tactus.match.Statistics;
import dev.tactus.match.Status;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Notices when a client's path changes. Not thread-safe. */
public final class PathWatcher {
    private final Consumer<Statistics.Path> onPath;
    private Statistics.@Nullable Path last;

    /** Reports to {@code onPath} the first path, and each one that differs from the one before. */
    public PathWatcher(Consumer<Statistics.Path> onPath) {
        this.onPath = onPath;
    }

    /** Call it after each poll. */
    public void check(Client<?> client) {
        Status.Phase phase = client.status().phase();
        if (phase == Status.Phase.CONNECTING || phase == Status.Phase.RECONNECTING || phase == Status.Phase.CLOSED) {
            return;
        }
        Statistics.Path path = client.statistics().path();
        if (path != last) {
            last = path;
            onPath.accept(path);
        }
    }
}
