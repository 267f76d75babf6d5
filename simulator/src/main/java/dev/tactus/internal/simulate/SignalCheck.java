package dev.tactus.internal.simulate;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.agrona.DirectBuffer;

/** Checks the signals that one client is told of. Each is a {@link TaggedPayload}, with a serial that only grows. */
final class SignalCheck {
    private final Map<Integer, Integer> newestByAuthor = new HashMap<>();
    private final Map<Integer, Integer> authorsInView = new HashMap<>();
    private final Set<Integer> mayBeOlder = new HashSet<>();
    private final RunFindings findings;
    private final String name;
    private String server = "";

    SignalCheck(RunFindings findings, String name) {
        this.findings = findings;
        this.name = name;
    }

    /** Notes the client's server. Another one may still have an older signal of a player who has yet to come to it. */
    void setServer(String fingerprint) {
        if (!fingerprint.equals(server)) {
            mayBeOlder.addAll(newestByAuthor.keySet());
        }
        server = fingerprint;
    }

    void onEnterView(int player) {
        if (authorsInView.put(player, -1) != null) {
            findings.fail(name + " saw player " + player + " enter its view twice");
        }
    }

    void onSignal(int player, DirectBuffer value) {
        int author = TaggedPayload.author(value);
        Integer before = newestByAuthor.put(author, TaggedPayload.serial(value));
        boolean isStale = !mayBeOlder.remove(author) && before != null && before > TaggedPayload.serial(value);
        if (authorsInView.put(player, author) == null) {
            findings.fail(name + " got a signal of player " + player + ", who is not in view");
        } else if (!TaggedPayload.isIntact(value) || isStale) {
            findings.fail(name + " got a damaged or stale signal of player " + player + ": "
                    + TaggedPayload.serial(value) + " after " + before);
        }
    }

    void onLeaveView(int player) {
        if (authorsInView.remove(player) == null) {
            findings.fail(name + " saw player " + player + " leave a view that they were not in");
        }
    }

    boolean sees(int player, int author, int serial) {
        return authorsInView.getOrDefault(player, -1) == author && newestByAuthor.getOrDefault(author, -1) == serial;
    }
}
