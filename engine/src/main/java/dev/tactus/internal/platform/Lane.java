package dev.tactus.internal.platform;

/** What a channel is for. */
public enum Lane {
    /** Everything of a match but large snapshots. */
    MAIN,
    /** One large snapshot. */
    BULK
}
