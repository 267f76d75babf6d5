/** The server's network work: admission, seats, ticks, and feeding every client. */
@NullMarked
package dev.tactus.internal.server;

import org.jspecify.annotations.NullMarked;
