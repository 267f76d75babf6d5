/** Decides when a room's ticks wait for its standby, and when that takes over. It runs on the server's network thread. */
@NullMarked
package dev.tactus.internal.cluster.failover;

import org.jspecify.annotations.NullMarked;
