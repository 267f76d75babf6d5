/**
 * Whole matches under seeded faults on the simulated network, and the checks that they must pass.
 *
 * <p>A run fails in each of these cases:
 *
 * <ul>
 *   <li>State: any peer's state after any tick, or any hash, differs from another's.
 *   <li>Commands: one is lost, applied twice, out of order, altered, or applied for another player.
 *   <li>Outcomes: an input's outcome is reported twice, never or wrongly.
 *   <li>Held inputs: the game does not end up with what each player holds.
 *   <li>Effects: one is delivered twice, or one from {@code emitAtOnce} is never delivered.
 *   <li>Prediction: the shown state skips a tick, or goes on from a guess that has turned out wrong.
 *   <li>Signals: one is damaged, is stale, or comes from a player out of view, or the last one never arrives.
 *   <li>Lobby: a line of chat comes twice, under another name, or out of order among those of one host, or a player is
 *       listed twice.
 *   <li>Seats: a disconnected player is dropped before {@code timeout.seat}, or is still present after it. Or the game
 *       has a live player as disconnected, or one who has gone as connected.
 *   <li>Corruption: a flipped bit is not found at the next hash, not named in the report, or not repaired. Or a client
 *       that was not corrupted finds a desync.
 *   <li>Restarts: the file differs from the live state, more is lost than 1 s and the save interval, a command of the
 *       lost ticks is applied again, or a player gets another seat.
 *   <li>Bounds: a bundle breaks a budget, or inputs or channels pile up.
 *   <li>Packets: a valid packet is counted as malformed or forged.
 *   <li>Paths: a client has a direct path under {@code relay.only}, or a host gets another code.
 *   <li>Succession: nobody takes over though a willing client could, two hosts that can reach the relay both have the
 *       invite, or more than one host is left.
 *   <li>Failover: two peers have different bundles for a tick. Or a room is given up while one of its servers is well,
 *       comes back more than 2 s older, or is left without a standby. Or a client that had no fault needs a snapshot to
 *       resume, or a drain fails without cause.
 * </ul>
 *
 * <p>Some losses are by design, and a run accepts each only after its cause:
 *
 * <ul>
 *   <li>The match ({@code matchLost}), if no willing client had played undisturbed for 3 s and then stayed so, with the
 *       relay up. Also if a room without files lost both servers.
 *   <li>A client on a LAN ({@code stranded}), if it was away whenever the last host was named as a successor.
 *       Also a host with its clients, if it and the other hosts cannot have heard of each other.
 *   <li>A command of {@code Room.send}, if the room has changed servers.
 *   <li>A player's last commands, if that player has gone, or their room has opened again from its files.
 * </ul>
 */
@NullMarked
package dev.tactus.internal.simulate;

import org.jspecify.annotations.NullMarked;
