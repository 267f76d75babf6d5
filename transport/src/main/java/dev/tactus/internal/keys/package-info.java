/** The default keys of players and servers, in the user's data directory. */
@NullMarked
package dev.tactus.internal.keys;

import org.jspecify.annotations.NullMarked;
