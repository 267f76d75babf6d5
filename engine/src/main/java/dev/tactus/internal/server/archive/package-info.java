/** A room's files: where they lie, what it goes on from, and its saves and replays. */
@NullMarked
package dev.tactus.internal.server.archive;

import org.jspecify.annotations.NullMarked;
