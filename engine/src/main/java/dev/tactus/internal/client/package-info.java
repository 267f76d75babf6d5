/** A client: the network work that keeps it fed, and the game's side that steps what arrives. */
@NullMarked
package dev.tactus.internal.client;

import org.jspecify.annotations.NullMarked;
