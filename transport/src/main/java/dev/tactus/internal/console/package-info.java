/** The commands that an operator types to a running server. */
@NullMarked
package dev.tactus.internal.console;

import org.jspecify.annotations.NullMarked;
