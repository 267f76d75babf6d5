/** One match: when its ticks close, and the server's own copy that follows them. It knows of no connection. */
@NullMarked
package dev.tactus.internal.server.match;

import org.jspecify.annotations.NullMarked;
