/** Generates load with many real clients of any game, all polled by one thread. */
@NullMarked
package dev.tactus.bench.load;

import org.jspecify.annotations.NullMarked;
