/** Measures the relay: its delay, its cost for many players, and a join by invite code. */
@NullMarked
package dev.tactus.bench.relay;

import org.jspecify.annotations.NullMarked;
