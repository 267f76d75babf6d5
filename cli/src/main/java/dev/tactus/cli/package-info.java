/** The tactus command: its process, its tree of subcommands, the common options and the exit status. */
@NullMarked
package dev.tactus.cli;

import org.jspecify.annotations.NullMarked;
