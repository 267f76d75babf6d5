/** Addresses as people write them, their resolution, and the sockets opened for them. */
@NullMarked
package dev.tactus.internal.address;

import org.jspecify.annotations.NullMarked;
