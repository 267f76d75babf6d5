/** Measures replays and saves: size, seeking, and what saving costs the ticks. */
@NullMarked
package dev.tactus.bench.files;

import org.jspecify.annotations.NullMarked;
