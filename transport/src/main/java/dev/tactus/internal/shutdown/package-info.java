/** Closes the clients, servers and offline matches that are still open when the JVM ends. */
@NullMarked
package dev.tactus.internal.shutdown;

import org.jspecify.annotations.NullMarked;
