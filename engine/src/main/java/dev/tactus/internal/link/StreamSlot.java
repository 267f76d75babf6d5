package dev.tactus.internal.link;

/** The streams that a link can carry in each direction, most urgent first. */
public enum StreamSlot {
    /** Messages about the link and the match. */
    CONTROL,
    /** Bundles downstream, inputs upstream. */
    DATA,
    /** A snapshot. It is paced, and a part of it is sent again only if it was lost. */
    SNAPSHOT;

    static final int COUNT = values().length;
}
