/** The server's simulation, which follows the bundle log and knows of no connection. */
@NullMarked
@OwnedBy(OwnedBy.Role.SIMULATION)
package dev.tactus.internal.server.simulation;

import dev.tactus.internal.thread.OwnedBy;
import org.jspecify.annotations.NullMarked;
