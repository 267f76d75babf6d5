package dev.tactus.internal.client.game;

import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.internal.file.MatchHeader;
import dev.tactus.internal.file.MatchWriter;
import dev.tactus.internal.file.SerialExecutor;
import dev.tactus.internal.filecodec.FileKind;
import dev.tactus.internal.platform.Platform;
import dev.tactus.internal.replay.ReplayCapture;
import dev.tactus.internal.replay.ReplayRecorder;
import dev.tactus.internal.replay.ReportFolder;
import dev.tactus.internal.state.Differences;
import dev.tactus.internal.state.Fields;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.internal.wire.MatchTerms;
import dev.tactus.match.ClientListener;
import dev.tactus.match.DesyncReport;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A client's replays and desync reports. The game's thread calls every method. Workers compare the states and write the
 * files, and their results come back through {@link #deliver} and {@link #failure}. Any thread may call {@link #onError}.
 */
@ThreadSafe
final class ClientFiles {
    /** The two states of a repair, before they are compared. */
    record Findings(long lastAgreeingTick, long firstDifferingTick, long comparedTick, Fields here, Fields server) {}

    private record Report(
            long lastAgreeingTick,
            long firstDifferingTick,
            long comparedTick,
            List<String> differences,
            long differenceCount,
            Optional<Path> file)
            implements DesyncReport {
        Report(Findings findings, Differences differences, Optional<Path> file) {
            this(
                    findings.lastAgreeingTick(),
                    findings.firstDifferingTick(),
                    findings.comparedTick(),
                    differences.lines(),
                    differences.count(),
                    file);
        }
    }

    private static final System.Logger LOG = System.getLogger(ClientFiles.class.getName());

    private final Queue<Consumer<ClientListener<?>>> unreported = new ConcurrentLinkedQueue<>();
    private final Platform platform;
    private final Game<?> game;
    private final Settings settings;
    private final SerialExecutor fileWork;
    private final Optional<Path> reports;
    private @Nullable ReplayRecorder recorder;
    private volatile @Nullable Throwable failure;

    ClientFiles(Platform platform, Game<?> game, Settings settings) {
        this.platform = platform;
        this.game = game;
        this.settings = settings;
        fileWork = new SerialExecutor(task -> platform.slowWork().execute(() -> run(task)));
        reports = settings.get(Settings.REPORT_DIRECTORY);
    }

    /** Starts capturing a new timeline. A replay has no gaps, so each timeline gets a file of its own. */
    ReplayCapture open(MatchTerms terms) {
        endReplay();
        recorder = settings.get(Settings.CLIENT_REPLAY_FILE)
                .map(file -> ReplayRecorder.toFreeName(fileWork, file, headerOf(terms), this::onError))
                .orElse(null);
        return new ReplayCapture(recorder, reports.isPresent(), settings.get(Settings.SNAPSHOT_MAX_SIZE));
    }

    /** Writes the ticks so far, since no more may come for a while. */
    void flush() {
        if (recorder != null) {
            recorder.flush();
        }
    }

    void endReplay() {
        if (recorder != null) {
            recorder.end("");
        }
    }

    void report(MatchTerms terms, Findings findings, ReplayCapture capture) {
        MatchWriter.Content excerpt = capture.excerpt();
        long lastTick = capture.tick();
        fileWork.execute(() -> {
            Differences differences = new Differences(findings.here(), findings.server());
            Optional<Path> file = Optional.empty();
            try {
                file = reports.map(directory -> ReportFolder.write(
                        directory, FileKind.REPORT, findings.firstDifferingTick(), headerOf(terms), out -> {
                            out.desync(new Report(findings, differences, Optional.empty()));
                            if (excerpt != null) {
                                excerpt.writeTo(out);
                            }
                            out.end(lastTick, "");
                        }));
            } catch (UncheckedIOException e) {
                onError(e);
            }
            DesyncReport report = new Report(findings, differences, file);
            announce(listener -> listener.onRepair(report));
        });
    }

    /** What the slow work has thrown, other than the errors of a disk, which the listener is told of. */
    @Nullable
    Throwable failure() {
        return failure;
    }

    /** Tells the listener of finished reports and of file errors. */
    void deliver(ClientListener<?> listener) {
        for (Consumer<ClientListener<?>> item = unreported.poll(); item != null; item = unreported.poll()) {
            item.accept(listener);
        }
    }

    /** Finishes every file on the caller's thread. */
    void close() {
        endReplay();
        fileWork.drain();
    }

    private void run(Runnable task) {
        try {
            task.run();
        } catch (Throwable e) {
            LOG.log(Level.ERROR, "Writing a report or a replay failed", e);
            failure = e;
            platform.wakeCaller();
        }
    }

    private MatchHeader headerOf(MatchTerms terms) {
        return MatchHeader.of(terms.epoch(), game, terms);
    }

    void onError(UncheckedIOException error) {
        LOG.log(Level.WARNING, error.getMessage());
        announce(listener -> listener.onFileError(error));
    }

    private void announce(Consumer<ClientListener<?>> item) {
        unreported.add(item);
        platform.wakeCaller();
    }
}
