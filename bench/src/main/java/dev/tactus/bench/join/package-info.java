/** Measures how long a large world takes to join, and the other players' latency meanwhile. */
@NullMarked
package dev.tactus.bench.join;

import org.jspecify.annotations.NullMarked;
