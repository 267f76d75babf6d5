/** Reads settings from text: HOCON files and their includes, the spelling of keys, and the types of values. */
@NullMarked
package dev.tactus.internal.config;

import org.jspecify.annotations.NullMarked;
