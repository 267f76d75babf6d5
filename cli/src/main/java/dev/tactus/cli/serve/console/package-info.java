/** The commands that an operator types to a running server. */
@NullMarked
package dev.tactus.cli.serve.console;

import org.jspecify.annotations.NullMarked;
