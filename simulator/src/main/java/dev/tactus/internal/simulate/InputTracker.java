package dev.tactus.internal.simulate;

import dev.tactus.match.Outcome;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The books on one author's inputs: what was submitted, what the server's game saw, and what the author was told. */
final class InputTracker {
    /** The serial of no input. */
    static final int NONE = -1;

    final int author;

    /** The player's name, which a client that returns with the same key has too. */
    final String seatName;

    final String name;

    private final RunFindings findings;
    private final List<Entry> entries = new ArrayList<>();
    private final Long2ObjectHashMap<Entry> unreported = new Long2ObjectHashMap<>();
    private int lastCommand = NONE;
    private int lastHeld = NONE;

    InputTracker(int author, String seatName, RunFindings findings) {
        this.author = author;
        this.seatName = seatName;
        name = seatName + " (author " + author + ")";
        this.findings = findings;
    }

    int nextSerial() {
        return entries.size();
    }

    int unreported() {
        return unreported.size();
    }

    /**
     * Enters the input with the next serial.
     *
     * @param match the match that its author was in, or knew to be the next
     * @param epoch the last restart of the server that its author knew of
     */
    void submitted(boolean held, boolean mustBeRefused, int match, int epoch) {
        entries.add(new Entry(entries.size(), held, mustBeRefused, match, epoch));
    }

    /** Notes the id under which the last input must be reported. */
    void identified(long id) {
        if (unreported.put(id, entries.get(entries.size() - 1)) != null) {
            findings.fail(name + " was given the id " + id + " twice");
        }
    }

    void reported(long id, Outcome outcome, int serverMatch, int serverEpoch) {
        Entry entry = unreported.remove(id);
        if (entry == null) {
            findings.fail(name + " was told of id " + id + " twice, or never had it");
        } else {
            entry.outcome = outcome;
            entry.crossedMatches = entry.match != serverMatch;
            entry.crossedEpochs = entry.epoch != serverEpoch;
        }
    }

    /** Some peer's game saw an input. A server that is killed may have sent bundles that its own game never saw. */
    void shown(int serial, int epoch) {
        Entry entry = entries.get(serial);
        if (!entry.held && entry.shownEpoch != NONE && entry.shownEpoch != epoch) {
            findings.fail(describe(entry) + " was applied twice, before and after a restart");
        }
        entry.shownEpoch = epoch;
    }

    /** The server's game saw an input. A held one may come again, when its author returns. */
    void applied(int serial, boolean held, int epoch) {
        if (serial < 0 || serial >= entries.size() || entries.get(serial).held != held) {
            findings.fail("an input " + serial + " was applied that " + name + " never sent");
            return;
        }
        Entry entry = entries.get(serial);
        if (!held && entry.applied) {
            findings.fail(describe(entry) + " was applied twice");
        } else if (serial < (held ? lastHeld : lastCommand)) {
            findings.fail(describe(entry) + " was applied out of order");
        } else if (entry.mustBeRefused) {
            findings.fail(describe(entry) + " was applied although the game refused it");
        }
        entry.applied = true;
        shown(serial, epoch);
        lastHeld = held ? serial : lastHeld;
        lastCommand = held ? lastCommand : serial;
    }

    /**
     * Checks the books once nothing is under way.
     *
     * @param stayed whether the author stayed to the end; if not, its last inputs may be missing
     */
    void verify(boolean stayed, int lastMatch, int lastEpoch) {
        for (Entry entry : entries) {
            Outcome outcome = entry.outcome;
            boolean crossedMatches = outcome == null ? entry.match != lastMatch : entry.crossedMatches;
            boolean due =
                    !entry.held && !entry.mustBeRefused && !crossedMatches && (stayed || entry.serial < lastCommand);
            boolean mayBeLost =
                    outcome == null ? entry.epoch != lastEpoch : outcome == Outcome.UNKNOWN && entry.crossedEpochs;
            entry.applied |= entry.shownEpoch != NONE && entry.shownEpoch != lastEpoch;
            if (due && !entry.applied && !mayBeLost) {
                findings.fail(describe(entry) + " was lost; reported as " + outcome);
            } else if (outcome != null && !isTrue(outcome, entry)) {
                findings.fail(describe(entry) + " was " + (entry.applied ? "" : "not ") + "applied, yet reported as "
                        + outcome);
            }
        }
    }

    private static boolean isTrue(Outcome outcome, Entry entry) {
        return switch (outcome) {
            case APPLIED -> entry.applied;
            // What is held when a match ends is held again in the next.
            case REFUSED -> !entry.applied || (entry.held && entry.crossedMatches);
            case SUPERSEDED -> entry.held && !entry.applied;
            case UNKNOWN -> true;
        };
    }

    private String describe(Entry entry) {
        return (entry.held ? "held input " : "command ") + entry.serial + " of " + name;
    }

    private static final class Entry {
        final int serial;
        final boolean held;
        final boolean mustBeRefused;
        final int match;
        final int epoch;
        int shownEpoch = NONE;
        boolean applied;
        boolean crossedMatches;
        boolean crossedEpochs;

        @Nullable
        Outcome outcome;

        Entry(int serial, boolean held, boolean mustBeRefused, int match, int epoch) {
            this.epoch = epoch;
            this.serial = serial;
            this.held = held;
            this.mustBeRefused = mustBeRefused;
            this.match = match;
        }
    }
}
