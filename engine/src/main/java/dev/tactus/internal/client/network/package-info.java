/** The network thread of a client: connects, logs in, sends inputs, and receives bundles and snapshots. */
@NullMarked
@OwnedBy(OwnedBy.Role.NETWORK)
package dev.tactus.internal.client.network;

import dev.tactus.internal.thread.OwnedBy;
import org.jspecify.annotations.NullMarked;
