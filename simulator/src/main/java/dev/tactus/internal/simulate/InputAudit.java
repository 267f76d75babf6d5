package dev.tactus.internal.simulate;

import dev.tactus.match.Outcome;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Tracks the inputs of one author: what was submitted, what the server's game applied, and which outcome was reported.
 * An author is the host or one player on one client. A player who rejoins is a new author in the same seat.
 */
final class InputAudit {
    /** Stands for "no input" where a serial number is expected. */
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
    private boolean excusesLosses;
    private boolean excusesUndoing;

    InputAudit(int author, String seatName, RunFindings findings) {
        this.author = author;
        this.seatName = seatName;
        name = seatName + " (author " + author + ")";
        this.findings = findings;
    }

    int nextSerial() {
        return entries.size();
    }

    boolean awaits(long id) {
        return unreported.containsKey(id);
    }

    int unreported() {
        return unreported.size();
    }

    /**
     * Records a new input, which gets the next serial number.
     *
     * @param match the match that its author was in, or knew to be the next
     * @param generation the {@link DigestWorld#generation} that its author had seen last
     */
    void submitted(boolean held, boolean mustBeRefused, int match, int generation) {
        entries.add(new Entry(entries.size(), held, mustBeRefused, match, generation));
    }

    /** Notes the id under which the last input must be reported. */
    void identified(long id) {
        if (unreported.put(id, entries.get(entries.size() - 1)) != null) {
            findings.fail(name + " was given the id " + id + " twice");
        }
    }

    void reported(long id, Outcome outcome, int serverMatch, int serverGeneration) {
        Entry entry = unreported.remove(id);
        if (entry == null) {
            findings.fail(name + " was told of id " + id + " twice, or never had it");
        } else {
            entry.outcome = outcome;
            entry.crossedMatches = entry.match != serverMatch;
            entry.crossedGenerations = entry.generation != serverGeneration;
        }
    }

    /**
     * Records that some peer stepped an input. This is separate from {@link #applied}, because a server that is killed
     * may have sent bundles that its own game never stepped.
     */
    void shown(int serial, int generation) {
        Entry entry = entries.get(serial);
        if (!entry.held && entry.shownGeneration != NONE && entry.shownGeneration != generation) {
            findings.fail(describe(entry) + " was applied twice, before and after a restart");
        }
        entry.shownGeneration = generation;
    }

    /**
     * Records that the server's game stepped an input. A held input may be applied again when its author reconnects.
     */
    void applied(int serial, boolean held, int generation) {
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
        shown(serial, generation);
        lastHeld = held ? serial : lastHeld;
        lastCommand = held ? lastCommand : serial;
    }

    /** Accepts that any of its commands may be missing, as the host's are if their server is lost. */
    void excuseLosses() {
        excusesLosses = true;
    }

    /** Accepts that its last inputs may have been undone after their outcome, since it has gone. */
    void excuseUndoing() {
        excusesUndoing = true;
    }

    /**
     * Checks that each input has the right outcome. Call it once nothing is under way.
     *
     * @param stayed whether the author stayed to the end; if not, its last inputs may be missing
     */
    void verify(boolean stayed, int lastMatch, int lastGeneration) {
        for (Entry entry : entries) {
            Outcome outcome = entry.outcome;
            boolean crossedMatches = outcome == null ? entry.match != lastMatch : entry.crossedMatches;
            boolean due =
                    !entry.held && !entry.mustBeRefused && !crossedMatches && (stayed || entry.serial < lastCommand);
            boolean mayBeLost = outcome == null
                    ? entry.generation != lastGeneration
                    : outcome == Outcome.UNKNOWN && entry.crossedGenerations;
            entry.applied |= entry.shownGeneration != NONE && entry.shownGeneration != lastGeneration;
            if (due && !entry.applied && !mayBeLost && !excusesLosses) {
                findings.fail(describe(entry) + " was lost; reported as " + outcome);
            } else if (outcome != null && !isTrue(outcome, entry)) {
                findings.fail(describe(entry) + " was " + (entry.applied ? "" : "not ") + "applied, yet reported as "
                        + outcome);
            }
        }
    }

    private boolean isTrue(Outcome outcome, Entry entry) {
        return switch (outcome) {
            case APPLIED -> entry.applied || excusesUndoing;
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
        final int generation;
        int shownGeneration = NONE;
        boolean applied;
        boolean crossedMatches;
        boolean crossedGenerations;

        @Nullable
        Outcome outcome;

        Entry(int serial, boolean held, boolean mustBeRefused, int match, int generation) {
            this.generation = generation;
            this.serial = serial;
            this.held = held;
            this.mustBeRefused = mustBeRefused;
            this.match = match;
        }
    }
}
