/**
 * Decides when a room's ticks wait for its standby, and when that takes over. It runs on the server's network thread.
 * docs/internals/failover.md gives the rules that make this safe.
 *
 * <p>Beside the death of a primary or a standby, these faults are handled:
 *
 * <ul>
 *   <li>A primary that comes back learns of the new generation, sends its clients on, and closes the room. For the
 *       next minute the standby that saw it stall waits longer before it takes a room from it.
 *   <li>If only the link between the two servers fails, the primary is the quicker, and removes the standby. If it
 *       cannot reach etcd, the standby takes over, and the primary sends its clients there.
 *   <li>If only the clients lose the primary, the room moves once most of them wait at the standby.
 *   <li>If either server pauses while etcd is down, the room goes on when both run again.
 *   <li>If the standby leaves something unanswered for 2 s, the primary goes on without it. So a next match whose
 *       world takes longer to send has no standby until that has arrived.
 * </ul>
 *
 * <p>A takeover has these costs:
 *
 * <ul>
 *   <li>The time to load the snapshot adds to the gap, also in a planned move. After a crash, so does the work of a new
 *       connection and a key exchange for each client. The limits on their rates make way for as many as the room has.
 *   <li>After a crash, the new primary's listener hears of every tick that the old one's is not known to have heard
 *       of. A few ticks, or the end of a match, can come on both.
 *   <li>A call of the host that had not reached the standby is lost. If the listener made it on hearing of a tick, the
 *       new primary's listener hears of that tick again. A command that another thread sends as the room leaves goes
 *       to {@code onCommandDropped}.
 *   <li>A line of chat that was on its way is lost, and earlier lines are not sent again.
 *   <li>A client that was still downloading the world starts that download again.
 * </ul>
 */
@NullMarked
package dev.tactus.internal.cluster.failover;

import org.jspecify.annotations.NullMarked;
