package dev.tactus.internal.server.admission;

import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.platform.ServerPlatform;
import dev.tactus.internal.server.connection.Connection;
import dev.tactus.internal.server.session.Applicant;
import dev.tactus.match.Admission;
import dev.tactus.match.Admission.Verdict;
import java.lang.System.Logger.Level;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Runs the host's own check of each applicant away from the network thread, and brings the verdicts back. No check
 * waits for another. One that is overdue is logged, and its thread is interrupted if it has not returned.
 */
final class AdmissionHookRunner {
    /** Takes verdicts, on the network thread. */
    interface Listener {
        /** The verdict is null if the check failed. */
        void onVerdict(Connection connection, Applicant applicant, @Nullable Verdict verdict, long nowNs);
    }

    private record Check(Applicant applicant, Future<?> call, long dueNs) {}

    private static final System.Logger LOG = System.getLogger(AdmissionHookRunner.class.getName());

    /** Oldest first. The limit on key exchanges bounds how many can start before they are overdue. */
    private final Map<Connection, Check> unanswered = new LinkedHashMap<>();

    private final ServerPlatform platform;
    private final Mailbox mailbox;
    private final Admission admission;
    private final Listener listener;

    AdmissionHookRunner(ServerPlatform platform, Mailbox mailbox, Admission admission, Listener listener) {
        this.platform = platform;
        this.mailbox = mailbox;
        this.admission = admission;
        this.listener = listener;
    }

    void start(Connection connection, Applicant applicant, long nowNs) {
        abandonOverdue(nowNs);
        FutureTask<?> call = new FutureTask<>(
                new AdmissionCall(
                        admission,
                        applicant,
                        mailbox,
                        (verdict, failure, atNs) -> onAnswer(connection, verdict, failure, atNs)),
                true);
        try {
            platform.admissionWork().execute(call);
            unanswered.put(connection, new Check(applicant, call, nowNs + Connection.ADMISSION_NS));
        } catch (RejectedExecutionException e) {
            warn(applicant, "could not start, as " + e.getMessage());
            listener.onVerdict(connection, applicant, null, nowNs);
        }
    }

    /** Gives up on the check of a connection whose time has run out, if it has one. */
    void abandonOverdue(Connection connection, long nowNs) {
        abandon(connection);
        abandonOverdue(nowNs);
    }

    /** Gives up on every overdue check. That covers clients which have left, whose connections report no timeout. */
    private void abandonOverdue(long nowNs) {
        unanswered.entrySet().stream()
                .takeWhile(entry -> nowNs >= entry.getValue().dueNs())
                .map(Map.Entry::getKey)
                .toList()
                .forEach(this::abandon);
    }

    private void abandon(Connection connection) {
        Check check = unanswered.remove(connection);
        if (check != null) {
            check.call().cancel(true);
            warn(check.applicant(), "gave no answer in time");
        }
    }

    private void onAnswer(Connection connection, @Nullable Verdict verdict, @Nullable Throwable failure, long nowNs) {
        Check check = unanswered.remove(connection);
        if (check == null) {
            return;
        }
        if (verdict == null) {
            // Only the class is logged, since the message may quote the token.
            warn(
                    check.applicant(),
                    failure == null
                            ? "answered null"
                            : "threw " + failure.getClass().getName());
        }
        listener.onVerdict(connection, check.applicant(), verdict, nowNs);
    }

    /** A log handler may block, so the network thread does not call it. */
    private void warn(Applicant applicant, String what) {
        platform.slowWork()
                .execute(() -> LOG.log(
                        Level.WARNING,
                        "The admission check of " + applicant.name() + " " + what + ", so the client is refused"));
    }
}
