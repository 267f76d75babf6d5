/** The base of the subcommands: their streams, their settings, and the options that several share. */
@NullMarked
package dev.tactus.cli.command;

import org.jspecify.annotations.NullMarked;
