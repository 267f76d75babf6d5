package dev.tactus.bench.harness;

/** A row could not be measured. The message goes into the row, and the benchmark goes on. */
public final class TrialFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** For what did not happen. */
    public TrialFailure(String problem) {
        super(problem);
    }

    /** For what a thread threw. */
    public TrialFailure(String problem, Throwable cause) {
        super(problem, cause);
    }

    /** Why a row is invalid. */
    public String problem() {
        return String.valueOf(getMessage());
    }
}
