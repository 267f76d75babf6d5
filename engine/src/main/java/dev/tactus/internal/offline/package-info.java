/** Offline play: the real server and clients, joined in memory and run by whoever polls them. */
@NullMarked
package dev.tactus.internal.offline;

import org.jspecify.annotations.NullMarked;
