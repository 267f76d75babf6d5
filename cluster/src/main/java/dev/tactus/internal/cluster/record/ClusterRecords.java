package dev.tactus.internal.cluster.record;

import dev.tactus.internal.platform.Mailbox;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The cluster's records as one server's network thread sees them. Reading costs no request, and may be a moment out of
 * date, so whatever must be exclusive is decided by a compare-and-set.
 */
public final class ClusterRecords {
    /** What became of a write. */
    public enum WriteOutcome {
        WRITTEN,
        /** The record was not the expected one. An earlier try with an unknown outcome may be what changed it. */
        CONFLICT,
        /** The store did not answer. The write may have taken place, or may still. */
        UNKNOWN
    }

    /** Takes the outcome of a write. By then the records show what the store answered. */
    public interface Callback {
        void onOutcome(WriteOutcome outcome, long nowNs);
    }

    /** Hears of each change, whoever made it. */
    public interface Listener {
        /** A room's record was written or deleted. */
        void onRoomChanged(String name, long nowNs);

        /** A record of another kind was. */
        default void onChanged(RecordKind kind, String name, long nowNs) {}
    }

    private final List<Listener> listeners = new ArrayList<>();
    private final RecordMirror mirror = new RecordMirror(this::announce);
    private final RecordStore store;
    private final Mailbox mailbox;
    private final ServerId self;
    private Optional<String> problem = Optional.empty();
    private boolean loaded;
    private boolean renewing;
    private long nowNs;
    private long reachableSinceNs;
    private long requests;

    /** Starts to watch the store. Its answers come through the mailbox. */
    public ClusterRecords(RecordStore store, Mailbox mailbox, ServerId self) {
        this.store = store;
        this.mailbox = mailbox;
        this.self = self;
        store.watch(new RecordStore.Watcher() {
            @Override
            public void onSnapshot(List<RecordStore.Entry> entries, long revision) {
                post(() -> {
                    loaded = true;
                    mirror.onSnapshot(entries, revision);
                });
            }

            @Override
            public void onChange(RecordStore.Entry entry) {
                post(() -> mirror.onWatched(entry));
            }
        });
    }

    /** This server. */
    public ServerId self() {
        return self;
    }

    public RecordMirror mirror() {
        return mirror;
    }

    public @Nullable RoomRecord room(String name) {
        return mirror.room(name);
    }

    /** The record of a server, or null if it is not listed. */
    public @Nullable ServerRecord server(ServerId id) {
        return mirror.server(id);
    }

    public void addListener(Listener listener) {
        listeners.add(listener);
    }

    /** Whether the records have been read for the first time. */
    public boolean isLoaded() {
        return loaded;
    }

    /** Whether the records have been read, and the store answered the last request. */
    public boolean isReachable() {
        return loaded && problem.isEmpty();
    }

    /** When the store's last outage ended. */
    public long reachableSinceNs() {
        return reachableSinceNs;
    }

    /** Why the last request failed, if it did. */
    public Optional<String> problem() {
        return problem;
    }

    /** How many writes and renewals have been sent. */
    public long requests() {
        return requests;
    }

    /** Writes the record of a room that has none. */
    public void create(RoomRecord room, Callback callback) {
        write(RecordKind.ROOM, room.name(), RecordStore.ABSENT, room.format(), callback);
    }

    /** Tries once to replace a room's record, which succeeds only if nobody has written it since {@code expected}. */
    public void replace(RoomRecord expected, RoomRecord next, Callback callback) {
        write(RecordKind.ROOM, expected.name(), expected.revision(), next.format(), callback);
    }

    /** As {@link #replace}, for a room that has closed. */
    public void delete(RoomRecord expected, Callback callback) {
        write(RecordKind.ROOM, expected.name(), expected.revision(), null, callback);
    }

    /** Lists this server, in place of whatever its address is known to have now. */
    public void publish(ServerRecord server, Callback callback) {
        String address = self.address();
        write(RecordKind.SERVER, address, mirror.revision(RecordKind.SERVER, address), server.format(), callback);
    }

    /** A compare-and-set on any record. A null value deletes it. */
    public void write(RecordKind kind, String name, long expectedRevision, @Nullable String value, Callback callback) {
        requests++;
        store.write(
                new RecordStore.Write(kind.key(name), expectedRevision, value, kind.isLeased()),
                new RecordStore.Answer() {
                    @Override
                    public void onResult(boolean written, RecordStore.Entry current) {
                        post(() -> {
                            note(Optional.empty());
                            mirror.onAnswered(current);
                            callback.onOutcome(written ? WriteOutcome.WRITTEN : WriteOutcome.CONFLICT, nowNs);
                        });
                    }

                    @Override
                    public void onFailure(String cause) {
                        post(() -> {
                            note(Optional.of(cause));
                            callback.onOutcome(WriteOutcome.UNKNOWN, nowNs);
                        });
                    }
                });
    }

    /** Renews this server's lease, unless that is under way. The answer also tells whether the store is up. */
    public void renewLease(Runnable onRenewed) {
        if (!renewing) {
            renewing = true;
            requests++;
            store.renewLease(answer -> post(() -> {
                renewing = false;
                note(answer);
                if (answer.isEmpty()) {
                    onRenewed.run();
                }
            }));
        }
    }

    private void note(Optional<String> answer) {
        if (problem.isPresent() && answer.isEmpty()) {
            reachableSinceNs = nowNs;
        }
        problem = answer;
    }

    private void post(Runnable task) {
        mailbox.post(atNs -> {
            nowNs = atNs;
            task.run();
        });
    }

    private void announce(RecordKind kind, String name) {
        for (Listener listener : listeners) {
            if (kind == RecordKind.ROOM) {
                listener.onRoomChanged(name, nowNs);
            } else {
                listener.onChanged(kind, name, nowNs);
            }
        }
    }
}
