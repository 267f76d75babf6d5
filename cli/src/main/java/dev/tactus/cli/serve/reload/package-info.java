/** Applies edits to a running server's configuration file. */
@NullMarked
package dev.tactus.cli.serve.reload;

import org.jspecify.annotations.NullMarked;
