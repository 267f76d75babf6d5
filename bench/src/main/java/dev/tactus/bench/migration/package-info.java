/** How long play stands still when a player takes a match over from its host. */
@NullMarked
package dev.tactus.bench.migration;

import org.jspecify.annotations.NullMarked;
