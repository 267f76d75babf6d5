/** What the benchmarks share: threads, waits, bots and the checks that make a run valid. */
@NullMarked
package dev.tactus.bench.rig;

import org.jspecify.annotations.NullMarked;
