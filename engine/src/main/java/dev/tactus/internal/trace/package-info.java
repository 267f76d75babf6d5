/** Records what a peer's links carry, unencrypted and without the login's secrets. */
@NullMarked
package dev.tactus.internal.trace;

import org.jspecify.annotations.NullMarked;
