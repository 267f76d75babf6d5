package dev.tactus.match;

/** What became of an input. */
public enum Outcome {
    /** It is part of the state. */
    APPLIED,
    /** It was not applied: the game refused it, or the match ended first or never began. */
    REFUSED,
    /**
     * A newer held input replaced it. That happens only while the client joins or reconnects, or while 256
     * inputs are unanswered. It is never said of a command.
     */
    SUPERSEDED,
    /** The client cannot tell. It was applied at most once, and is not sent again. */
    UNKNOWN
}
