/** The commands that play Arena: demo, bots and play. */
@NullMarked
package dev.tactus.cli.play;

import org.jspecify.annotations.NullMarked;
