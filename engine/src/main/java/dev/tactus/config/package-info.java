/** Typed, immutable settings, from code or from a file. */
@NullMarked
package dev.tactus.config;

import org.jspecify.annotations.NullMarked;
