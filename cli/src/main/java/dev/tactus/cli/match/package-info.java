/** Runs a server or bots for a command, and reports what happens to them. */
@NullMarked
package dev.tactus.cli.match;

import org.jspecify.annotations.NullMarked;
