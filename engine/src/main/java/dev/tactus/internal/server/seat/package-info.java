/** Which key has which seat, and who is banned. It knows of no link. */
@NullMarked
@OwnedBy(OwnedBy.Role.NETWORK)
package dev.tactus.internal.server.seat;

import dev.tactus.internal.thread.OwnedBy;
import org.jspecify.annotations.NullMarked;
