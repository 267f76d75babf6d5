package dev.tactus.internal.server.room;

/** How far a room has got with replacing its match. */
enum NextMatchState {
    /** The simulation has yet to finish the current match. */
    PLAYING,
    FINISHED,
    MAKING_NEXT,
    /** The start that is first in the queue has had its effect. */
    NEXT_MADE
}
