package dev.tactus.internal.cluster.failover;

import dev.tactus.internal.cluster.record.ClusterRecords;
import dev.tactus.internal.cluster.record.RoomRecord;
import java.util.function.LongConsumer;

/** Tries a compare-and-set on one room's record: one at a time, and after a pause if the store did not answer. */
final class RecordWrite {
    private static final long RETRY_NS = 50_000_000;

    private final ClusterRecords records;
    private final LongConsumer onOutcome;
    private boolean underWay;
    private long nextNs;

    RecordWrite(ClusterRecords records, LongConsumer onOutcome) {
        this.records = records;
        this.onOutcome = onOutcome;
    }

    /** Returns whether it has sent the write. Only the record shows what came of it. */
    boolean attempt(RoomRecord expected, RoomRecord next, long nowNs) {
        if (underWay || nowNs < nextNs) {
            return false;
        }
        underWay = true;
        records.replace(expected, next, (outcome, atNs) -> {
            underWay = false;
            nextNs = outcome == ClusterRecords.WriteOutcome.WRITTEN ? atNs : atNs + RETRY_NS;
            onOutcome.accept(atNs);
        });
        return true;
    }
}
