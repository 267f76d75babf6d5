/** The clients of a room: their seats and connections, their inputs, and the bundles and snapshots that they are sent. */
@NullMarked
package dev.tactus.internal.server.seat;

import org.jspecify.annotations.NullMarked;
