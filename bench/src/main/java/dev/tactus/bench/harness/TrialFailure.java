package dev.tactus.bench.harness;

/** A row could not be measured. The message goes into the row, and the benchmark goes on. */
public final class TrialFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** A failure without an underlying exception, such as a timeout. */
    public TrialFailure(String problem) {
        super(problem);
    }

    /** A failure that an exception caused. */
    public TrialFailure(String problem, Throwable cause) {
        super(problem, cause);
    }

    /** Why a row is invalid. */
    public String problem() {
        return String.valueOf(getMessage());
    }
}
