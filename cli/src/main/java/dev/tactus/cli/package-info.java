/** The tactus command: its subcommands, their options and its exit status. */
@NullMarked
package dev.tactus.cli;

import org.jspecify.annotations.NullMarked;
