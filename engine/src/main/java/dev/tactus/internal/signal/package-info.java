/**
 * Small values, such as a cursor, that are not simulated. Only the newest is sent, and only to those who see its
 * player.
 */
@NullMarked
@OwnedBy(OwnedBy.Role.NETWORK)
package dev.tactus.internal.signal;

import dev.tactus.internal.thread.OwnedBy;
import org.jspecify.annotations.NullMarked;
