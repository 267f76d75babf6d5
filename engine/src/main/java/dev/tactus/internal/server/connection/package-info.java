/** The server's end of each link. It knows of no seat and no room. */
@NullMarked
@OwnedBy(OwnedBy.Role.NETWORK)
package dev.tactus.internal.server.connection;

import dev.tactus.internal.thread.OwnedBy;
import org.jspecify.annotations.NullMarked;
