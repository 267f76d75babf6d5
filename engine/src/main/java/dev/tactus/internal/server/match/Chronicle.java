package dev.tactus.internal.server.match;

import dev.tactus.config.Settings;
import dev.tactus.internal.file.MatchHeader;
import dev.tactus.internal.file.MatchWriter;
import dev.tactus.internal.file.SeatKey;
import dev.tactus.internal.filecodec.FileKind;
import dev.tactus.internal.replay.Journal;
import dev.tactus.internal.replay.Recorder;
import dev.tactus.internal.replay.ReportFolder;
import dev.tactus.internal.replica.Receipts;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.server.context.Context;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** What is kept of one match as the server's copy steps it: its replay, its trail, and whose key each seat has. */
public final class Chronicle implements Receipts {
    /** Keys are in no bundle, so they come from the network thread beside the joins, in the same order for each seat. */
    private final Queue<Map.Entry<Integer, String>> joining = new ConcurrentLinkedQueue<>();

    private final MatchHeader header;
    private final Optional<Path> reports;
    private final Map<Integer, SeatKey> keys;
    private final @Nullable Recorder recorder;
    private final Journal journal;
    private final Runnable onResult;

    /** The task runs on the copy's thread once the match has its result, before the listener hears of that. */
    public Chronicle(
            Context context,
            MatchHeader header,
            Map<Integer, SeatKey> keys,
            @Nullable Recorder recorder,
            Runnable onResult) {
        this.onResult = onResult;
        this.header = header;
        this.keys = new TreeMap<>(keys);
        this.recorder = recorder;
        reports = context.get(Settings.REPORT_DIRECTORY);
        journal = new Journal(recorder, reports.isPresent(), context.get(Settings.SNAPSHOT_MAX_SIZE));
    }

    public MatchHeader header() {
        return header;
    }

    /** A copy of the fingerprints of the known seats. */
    public Map<Integer, SeatKey> keys() {
        return new TreeMap<>(keys);
    }

    /** For the network thread, as it sequences a join. */
    void expect(int player, String fingerprint) {
        joining.add(Map.entry(player, fingerprint));
    }

    void begin(Replica<?> replica) {
        if (recorder != null) {
            recorder.seats(keys());
        }
        journal.begin(replica);
    }

    boolean step(Replica<?> replica, DirectBuffer bundle) {
        journal.beforeStep(bundle);
        boolean hadResult = replica.state().isFinished();
        boolean stepped = replica.step(bundle, this);
        if (!hadResult && replica.state().isFinished()) {
            onResult.run();
        }
        journal.afterStep(replica);
        journal.confirm(replica.state().tick());
        return stepped;
    }

    @Override
    public void onJoined(int player) {
        for (Iterator<Map.Entry<Integer, String>> entries = joining.iterator(); entries.hasNext(); ) {
            Map.Entry<Integer, String> entry = entries.next();
            if (entry.getKey() == player) {
                entries.remove();
                note(player, entry.getValue());
                return;
            }
        }
    }

    @Override
    public void onLeft(int player) {
        SeatKey key = keys.get(player);
        if (key != null) {
            note(player, key.fingerprint());
        }
    }

    @Override
    public void onForgotten(int player) {
        keys.remove(player);
    }

    /** Finishes the replay. */
    void end() {
        if (recorder != null) {
            recorder.end("");
        }
    }

    /** Finishes the replay, and writes a short one of the way to the failure, if there is a trail. */
    Optional<Path> fail(Throwable cause) {
        if (recorder != null) {
            recorder.end(cause.toString());
        }
        MatchWriter.Content excerpt = journal.excerpt();
        if (excerpt == null || reports.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(ReportFolder.write(reports.get(), FileKind.REPLAY, journal.tick(), header, out -> {
            excerpt.writeTo(out);
            out.end(journal.tick(), cause.toString());
        }));
    }

    private void note(int player, String fingerprint) {
        SeatKey key = new SeatKey(fingerprint, journal.tick());
        keys.put(player, key);
        if (recorder != null) {
            recorder.seats(Map.of(player, key));
        }
    }
}
