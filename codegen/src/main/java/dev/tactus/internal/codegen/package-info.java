/**
 * The annotation processor for {@code dev.tactus.game.State}. {@link dev.tactus.internal.codegen.StateAnalyzer} finds
 * what a state can hold, and {@link dev.tactus.internal.codegen.ShapesFile} writes the code that reaches its fields. The
 * engine's {@code internal.graph} runs that code. This module names the engine's classes only as text.
 */
@NullMarked
package dev.tactus.internal.codegen;

import org.jspecify.annotations.NullMarked;
