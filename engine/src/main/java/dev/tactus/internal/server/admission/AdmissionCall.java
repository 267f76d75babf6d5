package dev.tactus.internal.server.admission;

import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.server.session.Applicant;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.match.Admission;
import dev.tactus.match.Admission.Verdict;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** One call of the host's admission hook, on a thread of its own. The answer goes to the network thread's mailbox. */
@ThreadSafe
final class AdmissionCall implements Runnable {
    /** Takes the answer, on the network thread. */
    interface Listener {
        void onAnswer(@Nullable Verdict verdict, @Nullable Throwable failure, long nowNs);
    }

    private final Admission admission;
    private final Applicant applicant;
    private final Mailbox mailbox;
    private final Listener listener;

    AdmissionCall(Admission admission, Applicant applicant, Mailbox mailbox, Listener listener) {
        this.admission = admission;
        this.applicant = applicant;
        this.mailbox = mailbox;
        this.listener = listener;
    }

    @Override
    public void run() {
        try {
            admission.check(applicant).whenComplete(this::post);
        } catch (Throwable e) {
            post(null, e);
        }
    }

    private void post(@Nullable Verdict verdict, @Nullable Throwable failure) {
        Throwable cause =
                failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
        mailbox.post(nowNs -> listener.onAnswer(verdict, cause, nowNs));
    }
}
