package dev.tactus.internal.cluster.record;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One server's connection to the keys that a cluster shares: etcd, or a model of it. No method blocks, and answers may
 * come on any thread. Every request is answered, at the latest when it has timed out.
 */
public interface RecordStore extends AutoCloseable {
    /** As an expected revision: the key must not exist. */
    long ABSENT = 0;

    /** As an expected revision: the write holds whatever the key's state. */
    long ANY = -1;

    /** How long leased keys outlast the last renewal. */
    Duration LEASE = Duration.ofSeconds(5);

    /**
     * The state of a key.
     *
     * @param value null if the key does not exist
     * @param revision that of the key's last write, or for a missing key one at which it was missing
     */
    record Entry(String key, @Nullable String value, long revision) {}

    /**
     * A compare-and-set.
     *
     * @param value null to delete the key
     * @param leased whether the key goes when this connection's lease does
     */
    record Write(
            String key, long expectedRevision, @Nullable String value, boolean leased) {}

    /** Follows all keys. Its calls come one at a time, in the order of revisions. */
    interface Watcher {
        /** Gives every key that exists: at first, and again whenever changes may have been missed. */
        void onSnapshot(List<Entry> entries, long revision);

        void onChange(Entry entry);
    }

    /** Takes the answer to a write. */
    interface Answer {
        /** Says whether the write took place, and what the key holds now. */
        void onResult(boolean written, Entry current);

        /** There is no answer, so the write may have taken place, or may still. */
        void onFailure(String problem);
    }

    /** Starts the connection's one watch, which takes itself up again after any outage. */
    void watch(Watcher watcher);

    void write(Write write, Answer answer);

    /**
     * Keeps this connection's lease, or takes a new one if there is none or it has run out.
     *
     * @param onAnswer gets a sentence about what went wrong, or nothing
     */
    void renewLease(Consumer<Optional<String>> onAnswer);

    /** Gives up the lease and the connection. This alone may block, for a second or two. */
    @Override
    void close();
}
