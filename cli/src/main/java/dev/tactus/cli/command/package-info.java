/** What every subcommand stands on: its process, its settings, and the options that several share. */
@NullMarked
package dev.tactus.cli.command;

import org.jspecify.annotations.NullMarked;
