/** Measures the input latency of Tactus, and of minimal servers on bare UDP, KryoNet and TCP. */
@NullMarked
package dev.tactus.bench.latency;

import org.jspecify.annotations.NullMarked;
