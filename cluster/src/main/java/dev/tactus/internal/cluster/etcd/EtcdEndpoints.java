package dev.tactus.internal.cluster.etcd;

import dev.tactus.config.Settings;
import io.etcd.jetcd.Client;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Sends each request to the endpoint that answered last. If that fails or is slow the next one is asked too, and the
 * first answer counts. So a takeover does not wait for an etcd node that died with the primary, nor for a proposal that
 * an election has dropped. A request must therefore be safe to repeat. Only the executor's one thread uses this.
 */
final class EtcdEndpoints {
    /** A request has failed at every endpoint. */
    static final class Unanswered extends RuntimeException {
        private static final long serialVersionUID = 1;
        final boolean isRefusal;

        Unanswered(EtcdProblem problem) {
            super(problem.sentence(), null, false, false);
            isRefusal = problem.isRefusal();
        }
    }

    private static final long NEXT_TRY_MS = 200;

    /** How many tries a request gets, unless there are more endpoints. */
    private static final int TRIES = 6;

    /** A client is kept this long at least, which bounds the work that an outage causes. */
    private static final long KEEP_NS = 2_000_000_000L;

    private record Opened(Client client, long sinceNs) {}

    private final Map<Integer, Opened> open = new HashMap<>();
    private final List<Client> replaced = new ArrayList<>();
    private final List<String> endpoints;
    private final EtcdClients clients;
    private final ScheduledExecutorService executor;
    private final Runnable onSwitch;
    private int preferred;

    /** Runs {@code onSwitch} when {@link #current} has become another client. */
    EtcdEndpoints(Settings settings, ScheduledExecutorService executor, Runnable onSwitch) {
        endpoints = settings.get(Settings.CLUSTER_ETCD);
        clients = new EtcdClients(settings);
        this.executor = executor;
        this.onSwitch = onSwitch;
    }

    Client current() {
        return opened(preferred).client();
    }

    /** The answer comes on the executor, and fails with {@link Unanswered}. */
    <T> CompletableFuture<T> send(Function<Client, CompletableFuture<T>> call) {
        Request<T> request = new Request<>(call);
        request.tryNext();
        return request.answer;
    }

    void close() {
        open.values().forEach(each -> each.client().close());
        replaced.forEach(Client::close);
    }

    private Opened opened(int index) {
        return open.computeIfAbsent(index, key -> new Opened(clients.create(endpoints.get(key)), System.nanoTime()));
    }

    /**
     * A client that has failed is replaced. gRPC's own pauses between reconnections grow to two minutes, and a new client
     * also looks the name up and logs in again.
     */
    @SuppressWarnings("FutureReturnValueIgnored")
    private void drop(int index, Opened failed) {
        if (System.nanoTime() - failed.sinceNs() >= KEEP_NS && open.remove(index, failed)) {
            // Its other calls may yet be answered.
            replaced.add(failed.client());
            executor.schedule(
                    () -> replaced.remove(0).close(), EtcdClients.CALL_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
            if (index == preferred) {
                onSwitch.run();
            }
        }
    }

    private final class Request<T> {
        final CompletableFuture<T> answer = new CompletableFuture<>();
        private final Function<Client, CompletableFuture<T>> call;
        private final int first = preferred;
        private final Set<Integer> failed = new HashSet<>();
        private @Nullable EtcdProblem problem;
        private int sent;
        private int waiting;

        Request(Function<Client, CompletableFuture<T>> call) {
            this.call = call;
        }

        @SuppressWarnings("FutureReturnValueIgnored") // Each outcome reaches the answer.
        void tryNext() {
            if (answer.isDone() || isSpent()) {
                return;
            }
            int index = (first + sent++) % endpoints.size();
            int number = sent;
            waiting++;
            Opened used = opened(index);
            CompletableFuture.completedFuture(used.client())
                    .thenCompose(call)
                    .orTimeout(2 * EtcdClients.READ_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
                    .whenCompleteAsync(
                            (value, failure) -> {
                                waiting--;
                                if (failure == null) {
                                    onAnswer(index, value);
                                } else {
                                    drop(index, used);
                                    onFailure(index, failure);
                                }
                            },
                            executor);
            executor.schedule(
                    () -> {
                        if (sent == number) {
                            tryNext();
                        }
                    },
                    NEXT_TRY_MS,
                    TimeUnit.MILLISECONDS);
        }

        private boolean isSpent() {
            return sent >= Math.max(TRIES, endpoints.size()) || failed.size() == endpoints.size();
        }

        private void onAnswer(int index, T value) {
            if (!answer.isDone()) {
                if (index != preferred) {
                    preferred = index;
                    onSwitch.run();
                }
                answer.complete(value);
            }
        }

        /** The first cause is the one to tell, unless etcd itself has given one. */
        private void onFailure(int index, Throwable failure) {
            EtcdProblem found = EtcdProblem.of(endpoints.get(index), failure);
            EtcdProblem told = problem == null || (found.isRefusal() && !problem.isRefusal()) ? found : problem;
            problem = told;
            // The first failure may be that of an old connection or an expired login, which a new client cures.
            if (sent > 1) {
                failed.add(index);
            }
            if (waiting == 0 && isSpent()) {
                answer.completeExceptionally(new Unanswered(told));
            } else if (waiting == 0) {
                tryNext();
            }
        }
    }
}
