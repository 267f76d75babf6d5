/** The state after one tick, compressed for sending to a client. */
@NullMarked
package dev.tactus.internal.snapshot;

import org.jspecify.annotations.NullMarked;
