package dev.tactus.internal.cluster.record;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A model of etcd on virtual time, for tests and the simulator. It can be slow, down, cut off from one server, or lose
 * an answer. One thread uses it and all its connections.
 */
public final class MemoryRecordStore {
    /** How long a request waits for an answer that does not come. */
    public static final Duration TIMEOUT = Duration.ofSeconds(1);

    private static final String NO_ANSWER = "The store does not answer.";

    private final SortedMap<String, RecordStore.Entry> entries = new TreeMap<>();
    private final Map<String, Session> lessees = new TreeMap<>();
    private final List<Session> sessions = new ArrayList<>();
    private final BiConsumer<Duration, Runnable> after;
    private Duration delay = Duration.ofMillis(2);
    private long revision = 1;
    private long requests;
    private boolean down;
    private boolean comparing = true;

    /** Takes the means to run a task after a time, such as {@code SimulatedNetwork::after}. */
    public MemoryRecordStore(BiConsumer<Duration, Runnable> after) {
        this.after = after;
    }

    /** A connection for one server. */
    public Session connect() {
        Session session = new Session();
        sessions.add(session);
        return session;
    }

    /** Sets how long a request, an answer and a watch's news each take. */
    public void setDelay(Duration oneWay) {
        delay = oneWay;
    }

    /** Stops or starts the store. As in etcd, no lease runs out meanwhile, and each begins afresh at the start. */
    public void setDown(boolean value) {
        boolean starts = down && !value;
        down = value;
        if (starts) {
            for (Session session : sessions) {
                session.extendLease();
                session.sendSnapshot();
            }
        }
    }

    /** Loses every key and starts the revisions again, as a new etcd at the same address would. */
    public void wipe() {
        entries.clear();
        lessees.clear();
        revision = 1;
    }

    /** Takes a backup. The task that it returns restores that, with the revisions of then. */
    public Runnable backUp() {
        Map<String, RecordStore.Entry> saved = Map.copyOf(entries);
        Map<String, Session> savedLessees = Map.copyOf(lessees);
        long savedRevision = revision;
        return () -> {
            wipe();
            entries.putAll(saved);
            lessees.putAll(savedLessees);
            revision = savedRevision;
        };
    }

    /** Plants a bug: every write succeeds, whatever revision it expects. */
    public void skipComparisons() {
        comparing = false;
    }

    /** How many writes and renewals have been sent to it. */
    public long requests() {
        return requests;
    }

    /** The records as they are now. */
    public RecordMirror read() {
        RecordMirror mirror = new RecordMirror((kind, name) -> {});
        mirror.onSnapshot(List.copyOf(entries.values()), revision);
        return mirror;
    }

    private RecordStore.Entry current(String key) {
        return entries.getOrDefault(key, new RecordStore.Entry(key, null, revision));
    }

    private void set(String key, @Nullable String value) {
        lessees.remove(key);
        if (entries.remove(key) == null && value == null) {
            return;
        }
        RecordStore.Entry entry = new RecordStore.Entry(key, value, ++revision);
        if (value != null) {
            entries.put(key, entry);
        }
        sessions.forEach(session -> session.send(watcher -> watcher.onChange(entry)));
    }

    /** One server's connection. */
    public final class Session implements RecordStore {
        /** News for the watcher, which keeps its order though the delay changes. */
        private final Queue<Consumer<Watcher>> news = new ArrayDeque<>();

        private @Nullable Watcher watcher;
        private boolean cut;
        private int answersToLose;
        private long renewals;

        /** Cuts this server off from the store, or joins it again. */
        public void setCut(boolean value) {
            boolean joins = cut && !value;
            cut = value;
            if (joins) {
                sendSnapshot();
            }
        }

        /** Has the next writes take place without an answer. */
        public void loseAnswers(int count) {
            answersToLose = count;
        }

        @Override
        public void watch(Watcher value) {
            watcher = value;
            sendSnapshot();
        }

        @Override
        public void write(Write write, Answer answer) {
            request(() -> apply(write, answer), () -> answer.onFailure(NO_ANSWER));
        }

        @Override
        public void renewLease(Consumer<Optional<String>> onAnswer) {
            request(
                    () -> {
                        extendLease();
                        after.accept(delay, () -> onAnswer.accept(Optional.empty()));
                    },
                    () -> onAnswer.accept(Optional.of(NO_ANSWER)));
        }

        @Override
        public void close() {
            watcher = null;
            if (isConnected()) {
                revokeLease();
            }
            cut = true;
        }

        private boolean isConnected() {
            return !down && !cut;
        }

        private void request(Runnable onArrival, Runnable onTimeout) {
            requests++;
            after.accept(delay, () -> {
                if (isConnected()) {
                    onArrival.run();
                } else {
                    after.accept(TIMEOUT, onTimeout);
                }
            });
        }

        private void apply(Write write, Answer answer) {
            Entry before = current(write.key());
            long found = before.value() == null ? ABSENT : before.revision();
            boolean written = !comparing || write.expectedRevision() == ANY || write.expectedRevision() == found;
            if (written) {
                set(write.key(), write.value());
                if (write.leased() && write.value() != null) {
                    lessees.put(write.key(), this);
                    extendLease();
                }
            }
            Entry now = current(write.key());
            if (answersToLose > 0) {
                answersToLose--;
                after.accept(TIMEOUT, () -> answer.onFailure(NO_ANSWER));
            } else {
                after.accept(delay, () -> answer.onResult(written, now));
            }
        }

        private void extendLease() {
            long renewal = ++renewals;
            after.accept(LEASE, () -> {
                if (renewal == renewals && !down) {
                    revokeLease();
                }
            });
        }

        private void revokeLease() {
            for (String key : List.copyOf(lessees.keySet())) {
                if (lessees.get(key) == this) {
                    set(key, null);
                }
            }
        }

        private void sendSnapshot() {
            List<Entry> all = List.copyOf(entries.values());
            long at = revision;
            send(target -> target.onSnapshot(all, at));
        }

        private void send(Consumer<Watcher> item) {
            Watcher target = watcher;
            if (target != null && isConnected()) {
                news.add(item);
                after.accept(delay, () -> news.remove().accept(target));
            }
        }
    }
}
