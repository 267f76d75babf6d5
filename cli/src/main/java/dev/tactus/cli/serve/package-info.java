/** The serve command. Its subpackages hold the console, the metrics and the reloading of settings. */
@NullMarked
package dev.tactus.cli.serve;

import org.jspecify.annotations.NullMarked;
