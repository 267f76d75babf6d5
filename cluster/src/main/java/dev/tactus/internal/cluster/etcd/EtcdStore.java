package dev.tactus.internal.cluster.etcd;

import static dev.tactus.internal.cluster.etcd.EtcdClients.bytes;

import dev.tactus.config.Settings;
import dev.tactus.internal.cluster.record.RecordMirror;
import dev.tactus.internal.cluster.record.RecordStore;
import dev.tactus.internal.loop.DaemonThreads;
import io.etcd.jetcd.ByteSequence;
import io.etcd.jetcd.Client;
import io.etcd.jetcd.KeyValue;
import io.etcd.jetcd.Txn;
import io.etcd.jetcd.Watch;
import io.etcd.jetcd.common.exception.ErrorCode;
import io.etcd.jetcd.common.exception.EtcdException;
import io.etcd.jetcd.kv.GetResponse;
import io.etcd.jetcd.kv.TxnResponse;
import io.etcd.jetcd.op.Cmp;
import io.etcd.jetcd.op.CmpTarget;
import io.etcd.jetcd.op.Op;
import io.etcd.jetcd.options.DeleteOption;
import io.etcd.jetcd.options.GetOption;
import io.etcd.jetcd.options.PutOption;
import io.etcd.jetcd.options.WatchOption;
import io.etcd.jetcd.watch.WatchEvent;
import io.etcd.jetcd.watch.WatchResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The records in etcd, under {@code cluster.etcd-prefix}. Any thread may call it, and its one thread does the work. A
 * watch that breaks for any reason, be it an outage or a compaction, is not resumed: all keys are read again.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Each chain ends in a handler of both outcomes.
public final class EtcdStore implements RecordStore {
    private static final long REREAD_MS = 250;
    private static final long NO_LEASE = 0;

    /** How long a blocking call goes on trying, since no node answers while etcd elects a leader. */
    private static final Duration ELECTION = Duration.ofSeconds(5);

    private final ScheduledExecutorService executor = new ScheduledThreadPoolExecutor(
            1, task -> DaemonThreads.create("tactus-etcd", task), new ThreadPoolExecutor.DiscardPolicy());
    private final String prefix;
    private final EtcdEndpoints endpoints;

    // These belong to the executor.
    private @Nullable Watcher watcher;
    private Watch.@Nullable Watcher watch;
    private boolean reading;
    private long watchNumber;
    private CompletableFuture<Long> lease = CompletableFuture.completedFuture(NO_LEASE);

    private EtcdStore(Settings settings) {
        String configured = settings.get(Settings.CLUSTER_ETCD_PREFIX);
        // Without the slash, the keys of the cluster "a" would include those of "ab".
        prefix = configured.endsWith("/") ? configured : configured + "/";
        endpoints = new EtcdEndpoints(settings, executor, this::reread);
    }

    /**
     * Connects, and waits for etcd's first answer.
     *
     * @param patience how long to go on trying an etcd that may still be starting
     * @throws UncheckedIOException with the cause in plain words
     */
    public static EtcdStore connect(Settings settings, Duration patience) {
        EtcdStore store = new EtcdStore(settings);
        try {
            store.await(store::getAll, patience);
            return store;
        } catch (UncheckedIOException e) {
            store.close();
            throw e;
        }
    }

    /**
     * Reads all records, and blocks meanwhile.
     *
     * @throws UncheckedIOException if etcd does not answer
     */
    public RecordMirror read() {
        GetResponse all = await(this::getAll, ELECTION);
        RecordMirror mirror = new RecordMirror((kind, name) -> {});
        mirror.onSnapshot(entriesOf(all), all.getHeader().getRevision());
        return mirror;
    }

    /**
     * Sets or deletes a key whatever it holds, and blocks meanwhile.
     *
     * @throws UncheckedIOException if etcd does not answer
     */
    public void set(String key, @Nullable String value) {
        await(client -> commit(client, new Write(key, ANY, value, false), NO_LEASE), ELECTION);
    }

    @Override
    public void watch(Watcher value) {
        executor.execute(() -> {
            watcher = value;
            reread();
        });
    }

    @Override
    public void write(Write write, Answer answer) {
        executor.execute(() -> (write.leased() ? heldLease() : CompletableFuture.completedFuture(NO_LEASE))
                .thenCompose(id -> endpoints.send(client -> commit(client, write, id)))
                .whenComplete((response, failure) -> {
                    if (failure != null) {
                        answer.onFailure(describe(failure));
                    } else {
                        Entry current = resultOf(write, response);
                        // The comparison also fails if another try of this same write came first.
                        answer.onResult(Objects.equals(current.value(), write.value()), current);
                    }
                }));
    }

    @Override
    public void renewLease(Consumer<Optional<String>> onAnswer) {
        executor.execute(() -> heldLease()
                .thenCompose(id -> endpoints.send(client -> keepAlive(client, id)))
                .thenCompose(kept -> kept ? lease : grantLease())
                .whenComplete((id, failure) ->
                        onAnswer.accept(Optional.ofNullable(failure).map(EtcdStore::describe))));
    }

    @Override
    public void close() {
        if (executor.isShutdown()) {
            return;
        }
        CompletableFuture.supplyAsync(this::revokeLease, executor)
                .thenCompose(Function.identity())
                .orTimeout(1, TimeUnit.SECONDS)
                .handleAsync(
                        (revoked, failure) -> {
                            // A lease that could not be revoked runs out by itself.
                            executor.shutdownNow();
                            Thread.interrupted();
                            endpoints.close();
                            return true;
                        },
                        executor)
                .completeOnTimeout(false, 3, TimeUnit.SECONDS)
                .join();
    }

    private static String describe(Throwable failure) {
        Throwable cause = failure instanceof CompletionException ? failure.getCause() : null;
        return String.valueOf(Objects.requireNonNullElse(cause, failure).getMessage());
    }

    private static CompletableFuture<Boolean> keepAlive(Client client, long id) {
        return client.getLeaseClient()
                .keepAliveOnce(id)
                .thenApply(kept -> true)
                .exceptionallyCompose(failure ->
                        failure.getCause() instanceof EtcdException etcd && etcd.getErrorCode() == ErrorCode.NOT_FOUND
                                ? CompletableFuture.completedFuture(false)
                                : CompletableFuture.failedFuture(failure));
    }

    /** Blocks until etcd answers or refuses, and repeats the request meanwhile. */
    private <T> T await(Function<Client, CompletableFuture<T>> request, Duration patience) {
        long startNs = System.nanoTime();
        for (int tries = 1; ; tries++) {
            try {
                return CompletableFuture.supplyAsync(() -> endpoints.send(request), executor)
                        .thenCompose(Function.identity())
                        .join();
            } catch (CompletionException e) {
                boolean hopeless = !(e.getCause() instanceof EtcdEndpoints.Unanswered why) || why.isRefusal;
                // On a busy machine, loading the classes alone can use up the first try.
                if (hopeless || patience.isZero() || (tries > 1 && System.nanoTime() - startNs > patience.toNanos())) {
                    throw new UncheckedIOException(describe(e), new IOException(describe(e), e.getCause()));
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(REREAD_MS));
            }
        }
    }

    private CompletableFuture<Long> heldLease() {
        return lease.isCompletedExceptionally() || lease.getNow(-1L) == NO_LEASE ? grantLease() : lease;
    }

    private CompletableFuture<Long> grantLease() {
        lease = endpoints.send(
                client -> client.getLeaseClient().grant(LEASE.toSeconds()).thenApply(got -> got.getID()));
        return lease;
    }

    private CompletableFuture<Boolean> revokeLease() {
        watcher = null;
        stopWatch();
        return lease.thenCompose(id -> id == NO_LEASE
                ? CompletableFuture.completedFuture(false)
                : endpoints.send(client -> client.getLeaseClient().revoke(id).thenApply(revoked -> true)));
    }

    private CompletableFuture<TxnResponse> commit(Client client, Write write, long leaseId) {
        ByteSequence key = bytes(prefix + write.key());
        String value = write.value();
        Txn txn = client.getKVClient().txn();
        if (write.expectedRevision() != ANY) {
            txn.If(new Cmp(key, Cmp.Op.EQUAL, CmpTarget.modRevision(write.expectedRevision())));
        }
        return txn.Then(
                        value == null
                                ? Op.delete(key, DeleteOption.DEFAULT)
                                : Op.put(
                                        key,
                                        bytes(value),
                                        PutOption.builder().withLeaseId(leaseId).build()))
                .Else(Op.get(key, GetOption.DEFAULT))
                .commit();
    }

    private Entry resultOf(Write write, TxnResponse response) {
        long revision = response.getHeader().getRevision();
        if (response.isSucceeded()) {
            return new Entry(write.key(), write.value(), revision);
        }
        return entriesOf(response.getGetResponses().get(0)).stream()
                .findAny()
                .orElse(new Entry(write.key(), null, revision));
    }

    private CompletableFuture<GetResponse> getAll(Client client) {
        return client.getKVClient()
                .get(bytes(prefix), GetOption.builder().isPrefix(true).build());
    }

    private List<Entry> entriesOf(GetResponse response) {
        return response.getKvs().stream().map(pair -> entryOf(pair, true)).toList();
    }

    private Entry entryOf(KeyValue pair, boolean exists) {
        return new Entry(
                pair.getKey().toString(StandardCharsets.UTF_8).substring(prefix.length()),
                exists ? pair.getValue().toString(StandardCharsets.UTF_8) : null,
                pair.getModRevision());
    }

    private void stopWatch() {
        watchNumber++;
        if (watch != null) {
            watch.close();
            watch = null;
        }
    }

    /** Reads all keys, and watches from there. */
    private void reread() {
        if (watcher == null || reading) {
            return;
        }
        reading = true;
        stopWatch();
        executor.execute(() -> endpoints.send(this::getAll).whenComplete((all, failure) -> {
            reading = false;
            Watcher target = watcher;
            if (failure != null) {
                rereadSoon(watchNumber);
            } else if (target != null) {
                target.onSnapshot(entriesOf(all), all.getHeader().getRevision());
                startWatch(target, all.getHeader().getRevision() + 1);
            }
        }));
    }

    private void rereadSoon(long number) {
        executor.schedule(
                () -> {
                    if (number == watchNumber) {
                        reread();
                    }
                },
                REREAD_MS,
                TimeUnit.MILLISECONDS);
    }

    private void startWatch(Watcher target, long revision) {
        long number = watchNumber;
        WatchOption option = WatchOption.builder()
                .isPrefix(true)
                .withRevision(revision)
                .withRequireLeader(true)
                .build();
        Consumer<WatchResponse> onEvents = response -> executor.execute(() -> {
            if (number == watchNumber) {
                response.getEvents()
                        .forEach(event -> target.onChange(
                                entryOf(event.getKeyValue(), event.getEventType() != WatchEvent.EventType.DELETE)));
            }
        });
        watch = endpoints
                .current()
                .getWatchClient()
                .watch(bytes(prefix), option, onEvents, failure -> rereadSoon(number), () -> rereadSoon(number));
    }
}
