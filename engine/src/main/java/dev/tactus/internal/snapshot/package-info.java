/** The state after one tick, packed for the journey to a client. */
@NullMarked
package dev.tactus.internal.snapshot;

import org.jspecify.annotations.NullMarked;
