/**
 * The platforms of server and client: they open channels, and pass each datagram through the gate.
 *
 * <p>The transport's own code allocates nothing in steady state. The JDK does in two cases: an address whenever the
 * sender of a datagram differs from the last, and a boxed descriptor number when a socket above number 127 becomes
 * readable.
 */
@NullMarked
package dev.tactus.internal.connection;

import org.jspecify.annotations.NullMarked;
