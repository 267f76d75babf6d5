/**
 * A seeded network on virtual time, on which the real server and clients run unchanged.
 *
 * <p>A channel opens in two and a half round trips, and a bandwidth limit counts the headers of Aeron, UDP and IP.
 * Aeron's flow control and the gate are not modelled: the transport's own tests cover them.
 */
@NullMarked
package dev.tactus.internal.simnet;

import org.jspecify.annotations.NullMarked;
