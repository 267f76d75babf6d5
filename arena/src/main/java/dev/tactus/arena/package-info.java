/** Arena, the sample game, and its headless player. */
@NullMarked
package dev.tactus.arena;

import org.jspecify.annotations.NullMarked;
