/**
 * The threads, and the loop that waits on sockets and deadlines and runs agents.
 *
 * <p>With {@code idle = sleep} a loop blocks on its sockets, and polls only for the last 50 to 250 microseconds before
 * a tick. It does not poll for an inline caller's timeout, which is therefore about as exact as {@code
 * LockSupport.parkNanos}. With {@code idle = spin} it always polls. The thread that background clients share spins if
 * any of them asks for that.
 *
 * <p>Windows ends a wait only on a step of its timer. The step is 1 ms, but 15.6 ms on Windows 11 while a process's
 * windows are minimised or covered. The loop wakes one step earlier there, so ticks stay on time, and it never pauses
 * to gather datagrams. At 60 ticks a second the polling takes under a tenth of a core, and half a core while a host's
 * window is hidden. {@code awaitFrame} polls for up to its last 2 ms, unless the window is hidden.
 *
 * <p>All threads are daemons, and {@code close} ends them, except that a name lookup runs to its end. A server's {@code
 * close} waits for its simulation for as long as that makes progress. It gives up only on a thread that one call has
 * held for 10 s, or that is inside {@code System.exit}.
 */
@NullMarked
package dev.tactus.internal.loop;

import org.jspecify.annotations.NullMarked;
