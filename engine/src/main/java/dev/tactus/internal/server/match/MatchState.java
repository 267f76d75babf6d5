package dev.tactus.internal.server.match;

/** Where a match stands. {@link MatchCore} makes only the transitions that {@link #canBecome} allows. */
public enum MatchState {
    /** It waits for {@code min-players} or for its players to be ready, and has closed no tick on this server. */
    LOBBY,
    /** Ticks close. */
    RUNNING,
    /** The host has paused it. Events wait in their queues. */
    PAUSED,
    /** It has a result or is about to, and ticks until the last hash is out. It cannot be paused. */
    ENDING,
    /** Its last bundle is in the log. */
    ENDED,
    /** Another match replaces it, and it never began. */
    DISCARDED,
    /** Its room is closing. */
    STOPPED,
    /** The game threw, or fell too far behind. */
    FAILED;

    /** Whether ticks close. */
    public boolean isTicking() {
        return this == RUNNING || this == ENDING;
    }

    /** Whether no tick will close again. */
    public boolean isOver() {
        return this == ENDED || this == DISCARDED || this == STOPPED || this == FAILED;
    }

    boolean canBecome(MatchState next) {
        return switch (next) {
            case LOBBY -> false;
            case RUNNING -> this == LOBBY || this == PAUSED;
            case PAUSED -> this == RUNNING;
            case ENDING -> this == LOBBY || this == RUNNING || this == PAUSED;
            case ENDED -> this == ENDING;
            case DISCARDED -> this == LOBBY;
            case STOPPED -> !isOver();
            case FAILED -> true;
        };
    }
}
