/** The serve command. */
@NullMarked
package dev.tactus.cli.serve;

import org.jspecify.annotations.NullMarked;
