/** The handshake, the checks of a login, and their rate limits. */
@NullMarked
@OwnedBy(OwnedBy.Role.NETWORK)
package dev.tactus.internal.server.admission;

import dev.tactus.internal.thread.OwnedBy;
import org.jspecify.annotations.NullMarked;
