package dev.tactus.internal.simulate;

import dev.tactus.game.Event;
import dev.tactus.game.Tick;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks the states that one client is given to draw, predicted or not, and the effects that come at once. */
final class Foresight {
    private final Map<Long, Long> shownDigests = new HashMap<>();
    private final Set<Ledger.Deed> announced = new HashSet<>();
    private final List<Ledger.Deed> owed = new ArrayList<>();
    private final Verdict verdict;
    private final String name;
    private long shownTick;
    private boolean wrong;

    Foresight(Verdict verdict, String name) {
        this.verdict = verdict;
        this.name = name;
    }

    /** The state was replaced, by a snapshot or a correction. */
    void onRebuilt(long tick, long digest) {
        shownDigests.clear();
        shownDigests.put(tick, digest);
        shownTick = tick;
        wrong = false;
    }

    void onAdvance(long tick, long digest) {
        if (tick != shownTick + 1) {
            verdict.fail(name + " was shown tick " + tick + " after tick " + shownTick);
        } else if (wrong) {
            verdict.fail(name + " went on to tick " + tick + " from a prediction that had turned out wrong");
        }
        shownTick = tick;
        shownDigests.put(tick, digest);
    }

    /** Takes a confirmed tick. The digest says nothing while the trial itself has corrupted it. */
    void onConfirmed(Tick tick, long digest, boolean corrupt) {
        Long shown = shownDigests.remove(tick.number());
        wrong |= !corrupt && shown != null && shown != digest;
        inspect();
        for (Event event : tick.events()) {
            if (Ledger.Deed.isIn(event)) {
                owed.add(Ledger.Deed.of(event));
            }
        }
    }

    void onEffect(Ledger.Deed deed) {
        if (!announced.add(deed)) {
            verdict.fail(name + " was told twice of " + deed);
        }
    }

    void inspect() {
        if (!announced.containsAll(owed)) {
            verdict.fail(name + " was not told of each of " + owed);
        }
        owed.clear();
    }
}
