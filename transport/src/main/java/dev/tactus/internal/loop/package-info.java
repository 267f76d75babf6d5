/** The threads, and the loop that waits on sockets and deadlines and runs agents. */
@NullMarked
package dev.tactus.internal.loop;

import org.jspecify.annotations.NullMarked;
