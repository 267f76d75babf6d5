/** Files of format 1 and the game that wrote them. Neither may ever change. */
@NullMarked
package dev.tactus.frozen;

import org.jspecify.annotations.NullMarked;
