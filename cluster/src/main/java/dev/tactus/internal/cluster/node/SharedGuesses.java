package dev.tactus.internal.cluster.node;

import dev.tactus.internal.cluster.record.ClusterRecords;
import dev.tactus.internal.cluster.record.RecordKind;
import dev.tactus.internal.server.admission.GuessLimit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Charges a wrong password or token to its address on every server, so that more servers give no more guesses. Each
 * server writes its latest ones to one record, twice a second at most, however many strangers try.
 */
final class SharedGuesses {
    private static final long PERIOD_NS = 500_000_000L;

    /** The guesses that one write passes on. Any beyond count only here. */
    private static final int MAX_GUESSES = 1024;

    private final List<String> unwritten = new ArrayList<>();
    private final ClusterRecords records;
    private final GuessLimit guesses;
    private long dueNs;
    private long writes;

    SharedGuesses(ClusterRecords records, GuessLimit guesses) {
        this.records = records;
        this.guesses = guesses;
    }

    void onWrongGuess(String addressKey) {
        if (unwritten.size() < MAX_GUESSES) {
            unwritten.add(addressKey);
        }
    }

    void onChanged(String server, long nowNs) {
        if (!server.equals(records.self().address())) {
            records.mirror().value(RecordKind.GUESSES, server).stream()
                    .flatMap(text -> Arrays.stream(text.split(" ", -1)).skip(1))
                    .forEach(addressKey -> guesses.charge(addressKey, nowNs));
        }
    }

    void work(long nowNs) {
        if (!unwritten.isEmpty() && nowNs >= dueNs) {
            dueNs = nowNs + PERIOD_NS;
            String address = records.self().address();
            if (records.isReachable()) {
                // The number makes each value differ from the last.
                String value = ++writes + " " + String.join(" ", unwritten);
                records.write(
                        RecordKind.GUESSES,
                        address,
                        records.mirror().revision(RecordKind.GUESSES, address),
                        value,
                        (outcome, atNs) -> {});
            }
            unwritten.clear();
        }
    }
}
