/** The commands that ask servers for their status without joining. */
@NullMarked
package dev.tactus.cli.browse;

import org.jspecify.annotations.NullMarked;
