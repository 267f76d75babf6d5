/** A headless player for load tests. It follows a script, and records the latency and outcome of each input. */
@NullMarked
package dev.tactus.arena.bot;

import org.jspecify.annotations.NullMarked;
