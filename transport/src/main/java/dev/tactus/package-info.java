/** Where a game starts: {@link dev.tactus.Tactus} joins, hosts, or plays offline. */
@NullMarked
package dev.tactus;

import org.jspecify.annotations.NullMarked;
