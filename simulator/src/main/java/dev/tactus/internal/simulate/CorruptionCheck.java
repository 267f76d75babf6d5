package dev.tactus.internal.simulate;

import dev.tactus.internal.replay.Playback;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.DesyncReport;
import dev.tactus.match.Replay;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/** Corrupts one client's state, and checks that this is found at the next checked tick, named and repaired. */
final class CorruptionCheck {
    /** The engine disconnects a client that needs more repairs than this. */
    private static final int MAX_CORRUPTIONS = 3;

    private static final long NO_TICK = -1;

    private final RunFindings findings;
    private final InputAudit tracker;
    private final Set<Long> found = new HashSet<>();
    private int corruptions;
    private int reports;
    private boolean corrupt;
    private long checkedTick;

    CorruptionCheck(RunFindings findings, InputAudit tracker) {
        this.findings = findings;
        this.tracker = tracker;
    }

    /** Whether the client's state is corrupted and has not been replaced yet. */
    boolean isCorrupt() {
        return corrupt;
    }

    int reports() {
        return reports;
    }

    /** Flips a bit, on the game's thread. */
    void corrupt(Client<DigestWorld> client, int bit) {
        if (!corrupt && corruptions < MAX_CORRUPTIONS && client.hasState()) {
            client.confirmedState().digest ^= 1L << bit;
            corrupt = true;
            corruptions++;
            checkedTick = NO_TICK;
            findings.count(Fault.CORRUPTION, 1);
        }
    }

    /** Called when the client loads a snapshot, for a repair or any other reason. That ends the corruption. */
    void onLoad() {
        corrupt = false;
    }

    void onCorruptHash(long tick) {
        checkedTick = checkedTick == NO_TICK ? tick : checkedTick;
    }

    /** The hashes up to the tick after which a server took the room over may never come, and then a later one finds it. */
    void onDesync(long tick, long takeoverTick) {
        if (!corrupt) {
            findings.fail(tracker.name + " diverged: it found a desync at tick " + tick);
        } else if (checkedTick == NO_TICK || tick < checkedTick || (tick > checkedTick && checkedTick > takeoverTick)) {
            findings.fail(tracker.name + " found at tick " + tick + " a corruption that showed at " + checkedTick);
        }
        found.add(tick);
        findings.expectDesync(tracker.seatName, tick);
    }

    void onRepair(DesyncReport report) {
        reports++;
        findings.count(Fault.REPAIR, 1);
        if (!found.contains(report.firstDifferingTick())
                || report.lastAgreeingTick() >= report.firstDifferingTick()
                || report.differences().stream().noneMatch(line -> line.startsWith("digest: "))) {
            findings.fail(tracker.name + " has a report that misses the corruption at " + report.firstDifferingTick());
        }
        report.file().ifPresent(file -> replay(file, report.comparedTick()));
    }

    private void replay(Path file, long comparedTick) {
        try (Replay<DigestWorld> replay = Playback.open(file, DigestWorld.GAME, new ClientListener<>() {})) {
            replay.seek(comparedTick);
            if (comparedTick > replay.firstTick()) {
                findings.sawState("the report of " + tracker.name, replay.state(), comparedTick);
            }
        }
    }
}
