/** The game's thread of a client: takes inputs, steps the bundles that have arrived, predicts, and calls the listener. */
@NullMarked
@OwnedBy(OwnedBy.Role.GAME)
package dev.tactus.internal.client.game;

import dev.tactus.internal.thread.OwnedBy;
import org.jspecify.annotations.NullMarked;
