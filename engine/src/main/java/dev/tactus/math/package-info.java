/** Arithmetic that gives the same bits on every machine. */
@NullMarked
package dev.tactus.math;

import org.jspecify.annotations.NullMarked;
