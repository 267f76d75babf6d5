/** The serve command. Its subpackages are what an operator has of a running server. */
@NullMarked
package dev.tactus.cli.serve;

import org.jspecify.annotations.NullMarked;
