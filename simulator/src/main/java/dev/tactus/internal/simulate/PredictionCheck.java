package dev.tactus.internal.simulate;

import dev.tactus.game.Event;
import dev.tactus.game.Tick;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Checks the states that one client shows, predicted or not, and that each {@code emitAtOnce} effect is delivered once.
 */
final class PredictionCheck {
    private final Map<Long, Long> shownDigests = new HashMap<>();
    private final Set<DigestWorld.CommandEffect> announced = new HashSet<>();
    private final Set<DigestWorld.CommandEffect> mayComeAgain = new HashSet<>();
    private final List<DigestWorld.CommandEffect> expected = new ArrayList<>();
    private final RunFindings findings;
    private final String name;
    private long shownTick;
    private boolean wrong;

    PredictionCheck(RunFindings findings, String name) {
        this.findings = findings;
        this.name = name;
    }

    /** The state was replaced, by a snapshot or a correction. */
    void onRebuilt(long tick, long digest) {
        shownDigests.clear();
        shownDigests.put(tick, digest);
        shownTick = tick;
        wrong = false;
    }

    /** The client has gone back to a new host's state, so the commands of the ticks that it has left come again. */
    void onUndone() {
        mayComeAgain.addAll(announced);
    }

    void onAdvance(long tick, long digest) {
        if (tick != shownTick + 1) {
            findings.fail(name + " was shown tick " + tick + " after tick " + shownTick);
        } else if (wrong) {
            findings.fail(name + " went on to tick " + tick + " from a prediction that had turned out wrong");
        }
        shownTick = tick;
        shownDigests.put(tick, digest);
    }

    /**
     * Compares a confirmed tick with what was shown for it, unless {@link CorruptionCheck} has corrupted the digest.
     */
    void onConfirmed(Tick tick, long digest, boolean corrupt) {
        Long shown = shownDigests.remove(tick.number());
        wrong |= !corrupt && shown != null && shown != digest;
        checkInvariants();
        for (Event event : tick.events()) {
            if (DigestWorld.CommandEffect.isIn(event)) {
                expected.add(DigestWorld.CommandEffect.of(event));
            }
        }
    }

    void onEffect(DigestWorld.CommandEffect commandEffect) {
        if (!mayComeAgain.remove(commandEffect) && !announced.add(commandEffect)) {
            findings.fail(name + " was told twice of " + commandEffect);
        }
    }

    void checkInvariants() {
        if (!announced.containsAll(expected)) {
            findings.fail(name + " was not told of each of " + expected);
        }
        expected.clear();
    }
}
