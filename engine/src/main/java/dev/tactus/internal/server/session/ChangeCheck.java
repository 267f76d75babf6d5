package dev.tactus.internal.server.session;

/** Puts a change of join data to the host's admission hook. */
public interface ChangeCheck {
    /** Takes the verdict, on the network thread. */
    interface Answer {
        void accept(boolean allowed);
    }

    /** Starts a check. The answer may come at once, and never comes if the check is abandoned. */
    void ask(Applicant change, Answer answer, long nowNs);

    /** Gives up on every check whose time has run out. */
    void abandonOverdue(long nowNs);
}
