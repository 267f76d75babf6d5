/** Watches a server's settings file for edits. */
@NullMarked
package dev.tactus.internal.reload;

import org.jspecify.annotations.NullMarked;
