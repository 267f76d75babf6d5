/**
 * The paths between a host and a guest with an invite code: through a relay, and direct once punching has found one.
 *
 * <p>A round of punching has these steps. Its messages are sealed under keys from the main channel's key exchange, so
 * the relay cannot read them, and one that is forged or replayed is dropped.
 *
 * <ol>
 *   <li>The guest sends an offer of its addresses through the relay. The offer is empty until the host has made one.
 *   <li>The host sends a probe to each, and to the guest's address at the relay. That opens the host's NAT or firewall.
 *   <li>The host sends an offer of its own addresses through the relay.
 *   <li>The guest sends a probe of 46 bytes to each, and to the source of a host's probe that got through. The host
 *       echoes it.
 *   <li>The guest sends a probe of 1,152 bytes to each address that echoed. Play moves to the first that echoes this
 *       too.
 * </ol>
 *
 * <p>An offer has the address that the relay saw, and then the machine's own, IPv4 first. So two players behind one
 * router meet on their own network, whatever the router does. Punching succeeds between two home routers, and whenever
 * the guest has no NAT. It fails between two NATs if either picks a port for each destination, as a carrier's may.
 *
 * <p>The rounds are 50 ms apart at first, and each gap is three times the last, up to a minute. They start afresh when
 * the guest's address changes or a direct path dies. On a direct path the guest keeps its place at the relay, for the
 * way back.
 *
 * <p>With {@code relay.only} at either end, no offer has an address and nothing is sent directly. The host then sees a
 * stand-in for the guest's address. A host with {@code relay.only} also ignores whatever other machines send it
 * directly, so a guest cannot find it by trying addresses.
 */
@NullMarked
package dev.tactus.internal.path;

import org.jspecify.annotations.NullMarked;
