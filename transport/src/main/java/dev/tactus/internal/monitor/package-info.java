/** A server's health and figures, and the HTTP server that shows them. */
@NullMarked
package dev.tactus.internal.monitor;

import org.jspecify.annotations.NullMarked;
