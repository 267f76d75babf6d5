/** Takes up edits to a running server's configuration file. */
@NullMarked
package dev.tactus.cli.reload;

import org.jspecify.annotations.NullMarked;
