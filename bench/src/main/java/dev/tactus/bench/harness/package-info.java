/** What the benchmarks share: threads, waits, bots and the checks that make a run valid. */
@NullMarked
package dev.tactus.bench.harness;

import org.jspecify.annotations.NullMarked;
