/** The platforms of server and client: they open channels, and pass each datagram through the gate. */
@NullMarked
package dev.tactus.internal.connection;

import org.jspecify.annotations.NullMarked;
