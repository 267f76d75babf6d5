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
final class Drift {
    /** One more would end the connection, by design. */
    private static final int MOST = 3;

    private static final long NO_TICK = -1;

    private final Verdict verdict;
    private final Account account;
    private final Set<Long> found = new HashSet<>();
    private int corruptions;
    private int reports;
    private boolean corrupt;
    private long checkedTick;

    Drift(Verdict verdict, Account account) {
        this.verdict = verdict;
        this.account = account;
    }

    /** Whether the client has yet to get another state. */
    boolean isCorrupt() {
        return corrupt;
    }

    int reports() {
        return reports;
    }

    /** Flips a bit, on the game's thread. */
    void corrupt(Client<Ledger> client, int bit) {
        if (!corrupt && corruptions < MOST && client.hasState()) {
            client.confirmedState().digest ^= 1L << bit;
            corrupt = true;
            corruptions++;
            checkedTick = NO_TICK;
            verdict.count(Fault.CORRUPTION, 1);
        }
    }

    /** A repair has come, or a snapshot that was due anyway has overtaken it. */
    void onLoad() {
        corrupt = false;
    }

    void onCorruptHash(long tick) {
        checkedTick = checkedTick == NO_TICK ? tick : checkedTick;
    }

    void onDesync(long tick) {
        if (!corrupt) {
            verdict.fail(account.name + " diverged: it found a desync at tick " + tick);
        } else if (tick != checkedTick) {
            verdict.fail(account.name + " found at tick " + tick + " a corruption that showed at " + checkedTick);
        }
        found.add(tick);
        verdict.expectDesync(account.seatName, tick);
    }

    void onRepair(DesyncReport report) {
        reports++;
        verdict.count(Fault.REPAIR, 1);
        if (!found.contains(report.firstDifferingTick())
                || report.lastAgreeingTick() >= report.firstDifferingTick()
                || report.differences().stream().noneMatch(line -> line.startsWith("digest: "))) {
            verdict.fail(account.name + " has a report that misses the corruption at " + report.firstDifferingTick());
        }
        report.file().ifPresent(file -> replay(file, report.comparedTick()));
    }

    private void replay(Path file, long comparedTick) {
        try (Replay<Ledger> replay = Playback.open(file, Ledger.GAME, new ClientListener<>() {})) {
            replay.seek(comparedTick);
            if (comparedTick > replay.firstTick()) {
                verdict.sawState("the report of " + account.name, replay.state(), comparedTick);
            }
        }
    }
}
