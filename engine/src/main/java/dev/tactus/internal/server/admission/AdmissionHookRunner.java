package dev.tactus.internal.server.admission;

import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.platform.ServerPlatform;
import dev.tactus.internal.server.connection.Connection;
import dev.tactus.internal.server.session.Applicant;
import dev.tactus.internal.server.session.ChangeCheck;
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
final class AdmissionHookRunner implements ChangeCheck {
    /** Takes verdicts, on the network thread. */
    interface Listener {
        /** The verdict is null if the check failed. */
        void onVerdict(@Nullable Verdict verdict, long nowNs);
    }

    private record Check(Applicant applicant, Listener listener, Future<?> call, long dueNs) {}

    private static final System.Logger LOG = System.getLogger(AdmissionHookRunner.class.getName());

    /**
     * By the connection that logs in, or the asker of a change, oldest first. The limits on key exchanges and on changes
     * bound how many can start before they are overdue.
     */
    private final Map<Object, Check> unanswered = new LinkedHashMap<>();

    private final ServerPlatform platform;
    private final Mailbox mailbox;
    private final Admission admission;

    AdmissionHookRunner(ServerPlatform platform, Mailbox mailbox, Admission admission) {
        this.platform = platform;
        this.mailbox = mailbox;
        this.admission = admission;
    }

    @Override
    public void ask(Applicant change, Answer answer, long nowNs) {
        start(
                answer,
                change,
                (verdict, atNs) ->
                        answer.accept(verdict != null && verdict.refusal().isEmpty()),
                nowNs);
    }

    void start(Object asker, Applicant applicant, Listener listener, long nowNs) {
        abandonOverdue(nowNs);
        FutureTask<?> call = new FutureTask<>(
                new AdmissionCall(
                        admission,
                        applicant,
                        mailbox,
                        (verdict, failure, atNs) -> onAnswer(asker, verdict, failure, atNs)),
                true);
        try {
            platform.admissionWork().execute(call);
            unanswered.put(asker, new Check(applicant, listener, call, nowNs + Connection.ADMISSION_NS));
        } catch (RejectedExecutionException e) {
            warn(applicant, "could not start, as " + e.getMessage());
            listener.onVerdict(null, nowNs);
        }
    }

    /** Gives up on the check of a connection whose time has run out, if it has one. */
    void abandonOverdue(Connection connection, long nowNs) {
        abandon(connection);
        abandonOverdue(nowNs);
    }

    /** Gives up on every overdue check. That covers clients which have left, whose connections report no timeout. */
    @Override
    public void abandonOverdue(long nowNs) {
        unanswered.entrySet().stream()
                .takeWhile(entry -> nowNs >= entry.getValue().dueNs())
                .map(Map.Entry::getKey)
                .toList()
                .forEach(this::abandon);
    }

    private void abandon(Object asker) {
        Check check = unanswered.remove(asker);
        if (check != null) {
            check.call().cancel(true);
            warn(check.applicant(), "gave no answer in time");
        }
    }

    private void onAnswer(Object asker, @Nullable Verdict verdict, @Nullable Throwable failure, long nowNs) {
        Check check = unanswered.remove(asker);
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
        check.listener().onVerdict(verdict, nowNs);
    }

    /** A log handler may block, so the network thread does not call it. */
    private void warn(Applicant applicant, String what) {
        platform.slowWork()
                .execute(() -> LOG.log(
                        Level.WARNING,
                        "The admission check of " + applicant.name() + " " + what + ", so the "
                                + (applicant.isChange() ? "change" : "client") + " is refused"));
    }
}
