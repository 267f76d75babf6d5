/** The server's time, and who is due when. */
@NullMarked
package dev.tactus.internal.server.schedule;

import org.jspecify.annotations.NullMarked;
