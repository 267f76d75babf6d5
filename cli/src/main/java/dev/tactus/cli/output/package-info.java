/** What a command prints, for people or as JSON Lines. */
@NullMarked
package dev.tactus.cli.output;

import org.jspecify.annotations.NullMarked;
