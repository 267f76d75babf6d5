/**
 * Puts a client together. Its two threads have a package each, {@code game} and {@code network}. Neither knows the other:
 * they meet only in {@code shared}.
 */
@NullMarked
@OwnedBy(OwnedBy.Role.GAME)
package dev.tactus.internal.client;

import dev.tactus.internal.thread.OwnedBy;
import org.jspecify.annotations.NullMarked;
