package dev.tactus.internal.server.admission;

import dev.tactus.internal.server.context.Context;
import dev.tactus.internal.server.seat.Applicant;
import dev.tactus.internal.server.seat.Connection;
import dev.tactus.match.Admission.Verdict;
import java.lang.System.Logger.Level;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Runs the host's own check of each applicant away from the network thread, in turn, and brings the verdicts back. */
final class HostChecks {
    /** Takes verdicts, on the network thread. */
    interface Listener {
        /** The verdict is null if the check failed. */
        void onVerdict(Connection connection, Applicant applicant, @Nullable Verdict verdict, long nowNs);
    }

    private static final System.Logger LOG = System.getLogger(HostChecks.class.getName());

    /** A check that blocks must leave threads for key exchanges. */
    private static final int MAX_CHECKS_RUNNING = 2;

    private final Map<Connection, Applicant> waiting = new LinkedHashMap<>();
    private final Context context;
    private final Listener listener;
    private int checksRunning;

    HostChecks(Context context, Listener listener) {
        this.context = context;
        this.listener = listener;
    }

    /** Queues an applicant, who is passed over if their connection has stopped applying by their turn. */
    void add(Connection connection, Applicant applicant) {
        waiting.put(connection, applicant);
        askNext();
    }

    private void askNext() {
        waiting.keySet().removeIf(connection -> !connection.isApplying());
        while (checksRunning < MAX_CHECKS_RUNNING && !waiting.isEmpty()) {
            Connection connection = waiting.keySet().iterator().next();
            checksRunning++;
            ask(connection, Objects.requireNonNull(waiting.remove(connection)));
        }
    }

    private CompletionStage<Verdict> check(Applicant applicant) {
        try {
            return context.options().admission().check(applicant);
        } finally {
            context.mailbox().post(nowNs -> {
                checksRunning--;
                askNext();
            });
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The last stage takes success and failure alike, and only posts.
    private void ask(Connection connection, Applicant applicant) {
        CompletableFuture.supplyAsync(() -> check(applicant), context.platform().handshakeWork())
                .thenCompose(verdict -> verdict)
                .whenComplete((verdict, failure) -> {
                    if (failure != null) {
                        // Only the class is logged, since the message may quote the token.
                        Throwable cause = failure.getCause() == null ? failure : failure.getCause();
                        LOG.log(
                                Level.WARNING,
                                "The admission check threw {0}",
                                cause.getClass().getName());
                    }
                    context.mailbox().post(nowNs -> listener.onVerdict(connection, applicant, verdict, nowNs));
                });
    }
}
