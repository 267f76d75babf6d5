/** Measures the bytes saved by sending signals only to the players who have the sender in view. */
@NullMarked
package dev.tactus.bench.signals;

import org.jspecify.annotations.NullMarked;
