/**
 * Jazzer's targets: everything in the engine that reads bytes which it did not write. The comment of each target, or
 * of its class, says what it requires. Any exception that a target does not catch is a failure too.
 *
 * <p>A long run starts from the inputs of the short one, and grows its corpus in the module's {@code .cifuzz-corpus},
 * which git ignores.
 */
@NullMarked
package dev.tactus.fuzz;

import org.jspecify.annotations.NullMarked;
