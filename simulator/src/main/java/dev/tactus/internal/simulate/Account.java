package dev.tactus.internal.simulate;

import dev.tactus.match.Outcome;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The books on one author's inputs: what was submitted, what the server's game saw, and what the author was told. */
final class Account {
    /** The serial of no input. */
    static final int NONE = -1;

    final int author;

    /** The player's name, which a client that returns with the same key has too. */
    final String seatName;

    final String name;

    private final Verdict verdict;
    private final List<Entry> entries = new ArrayList<>();
    private final Long2ObjectHashMap<Entry> unreported = new Long2ObjectHashMap<>();
    private int lastCommand = NONE;
    private int lastHeld = NONE;

    Account(int author, String seatName, Verdict verdict) {
        this.author = author;
        this.seatName = seatName;
        name = seatName + " (author " + author + ")";
        this.verdict = verdict;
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
     * @param era the last restart of the server that its author knew of
     */
    void submitted(boolean held, boolean unwanted, int match, int era) {
        entries.add(new Entry(entries.size(), held, unwanted, match, era));
    }

    /** Notes the id under which the last input must be reported. */
    void identified(long id) {
        if (unreported.put(id, entries.get(entries.size() - 1)) != null) {
            verdict.fail(name + " was given the id " + id + " twice");
        }
    }

    void reported(long id, Outcome outcome, int serverMatch, int serverEra) {
        Entry entry = unreported.remove(id);
        if (entry == null) {
            verdict.fail(name + " was told of id " + id + " twice, or never had it");
        } else {
            entry.outcome = outcome;
            entry.crossedMatches = entry.match != serverMatch;
            entry.crossedEras = entry.era != serverEra;
        }
    }

    /** Some peer's game saw an input. A server that is killed may have sent bundles that its own game never saw. */
    void shown(int serial, int era) {
        Entry entry = entries.get(serial);
        if (!entry.held && entry.shownEra != NONE && entry.shownEra != era) {
            verdict.fail(describe(entry) + " was applied twice, before and after a restart");
        }
        entry.shownEra = era;
    }

    /** The server's game saw an input. A held one may come again, when its author returns. */
    void applied(int serial, boolean held, int era) {
        if (serial < 0 || serial >= entries.size() || entries.get(serial).held != held) {
            verdict.fail("an input " + serial + " was applied that " + name + " never sent");
            return;
        }
        Entry entry = entries.get(serial);
        if (!held && entry.applied) {
            verdict.fail(describe(entry) + " was applied twice");
        } else if (serial < (held ? lastHeld : lastCommand)) {
            verdict.fail(describe(entry) + " was applied out of order");
        } else if (entry.unwanted) {
            verdict.fail(describe(entry) + " was applied although the game refused it");
        }
        entry.applied = true;
        shown(serial, era);
        lastHeld = held ? serial : lastHeld;
        lastCommand = held ? lastCommand : serial;
    }

    /**
     * Checks the books once nothing is under way.
     *
     * @param stayed whether the author stayed to the end; if not, its last inputs may be missing
     */
    void audit(boolean stayed, int lastMatch, int lastEra) {
        for (Entry entry : entries) {
            Outcome outcome = entry.outcome;
            boolean crossedMatches = outcome == null ? entry.match != lastMatch : entry.crossedMatches;
            boolean due = !entry.held && !entry.unwanted && !crossedMatches && (stayed || entry.serial < lastCommand);
            boolean mayBeLost =
                    outcome == null ? entry.era != lastEra : outcome == Outcome.UNKNOWN && entry.crossedEras;
            entry.applied |= entry.shownEra != NONE && entry.shownEra != lastEra;
            if (due && !entry.applied && !mayBeLost) {
                verdict.fail(describe(entry) + " was lost; reported as " + outcome);
            } else if (outcome != null && !isTrue(outcome, entry)) {
                verdict.fail(describe(entry) + " was " + (entry.applied ? "" : "not ") + "applied, yet reported as "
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
        final boolean unwanted;
        final int match;
        final int era;
        int shownEra = NONE;
        boolean applied;
        boolean crossedMatches;
        boolean crossedEras;

        @Nullable
        Outcome outcome;

        Entry(int serial, boolean held, boolean unwanted, int match, int era) {
            this.era = era;
            this.serial = serial;
            this.held = held;
            this.unwanted = unwanted;
            this.match = match;
        }
    }
}
