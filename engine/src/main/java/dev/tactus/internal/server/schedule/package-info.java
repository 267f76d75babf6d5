/** The server's time, and who is due when. */
@NullMarked
@OwnedBy(OwnedBy.Role.NETWORK)
package dev.tactus.internal.server.schedule;

import dev.tactus.internal.thread.OwnedBy;
import org.jspecify.annotations.NullMarked;
