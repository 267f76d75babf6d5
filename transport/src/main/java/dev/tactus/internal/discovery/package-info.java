/**
 * The sockets of the status query and of LAN discovery. A server only listens and answers; only a searcher broadcasts.
 *
 * <p>Discovery does not use multicast DNS. A library for it would be one more jar in every game, with threads and
 * announcements of its own, and the status query would still be needed for the round trip.
 */
@NullMarked
package dev.tactus.internal.discovery;

import org.jspecify.annotations.NullMarked;
