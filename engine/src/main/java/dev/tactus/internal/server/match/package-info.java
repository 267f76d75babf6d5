/** The state machine of one match. It knows of no link, thread or file. */
@NullMarked
@OwnedBy(OwnedBy.Role.NETWORK)
package dev.tactus.internal.server.match;

import dev.tactus.internal.thread.OwnedBy;
import org.jspecify.annotations.NullMarked;
