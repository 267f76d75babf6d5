/** Opens and closes rooms, joins each one's parts, and brings the host's calls to them. */
@NullMarked
@OwnedBy(OwnedBy.Role.NETWORK)
package dev.tactus.internal.server.room;

import dev.tactus.internal.thread.OwnedBy;
import org.jspecify.annotations.NullMarked;
