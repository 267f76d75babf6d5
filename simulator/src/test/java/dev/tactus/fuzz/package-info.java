/** Jazzer's targets: everything in the engine that reads bytes which it did not write. */
@NullMarked
package dev.tactus.fuzz;

import org.jspecify.annotations.NullMarked;
