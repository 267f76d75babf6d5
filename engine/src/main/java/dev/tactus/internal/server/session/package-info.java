/** A room's clients: their inputs in, and bundles and snapshots out. It knows of no file and no other room. */
@NullMarked
@OwnedBy(OwnedBy.Role.NETWORK)
package dev.tactus.internal.server.session;

import dev.tactus.internal.thread.OwnedBy;
import org.jspecify.annotations.NullMarked;
