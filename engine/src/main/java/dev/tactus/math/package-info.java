/**
 * Arithmetic that gives the same bits on every machine.
 *
 * <p>Java's own operators and {@link StrictMath} do so too, and a game may use them. {@link dev.tactus.math.Fixed} is for
 * games that want the same precision everywhere on the map, and exact sums.
 */
@NullMarked
package dev.tactus.math;

import org.jspecify.annotations.NullMarked;
