/** Rooms from opening to closing: their turns, their succession of matches, and the host's calls. */
@NullMarked
package dev.tactus.internal.server.room;

import org.jspecify.annotations.NullMarked;
