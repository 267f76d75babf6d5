/** Everything that passes between a client's game thread and its network thread. */
@NullMarked
package dev.tactus.internal.client.shared;

import org.jspecify.annotations.NullMarked;
