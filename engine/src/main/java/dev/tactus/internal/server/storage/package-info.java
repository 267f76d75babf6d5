/** A room's files: where they lie, which state the room opens with, and its saves, journal and replays. */
@NullMarked
@OwnedBy(OwnedBy.Role.SIMULATION)
package dev.tactus.internal.server.storage;

import dev.tactus.internal.thread.OwnedBy;
import org.jspecify.annotations.NullMarked;
