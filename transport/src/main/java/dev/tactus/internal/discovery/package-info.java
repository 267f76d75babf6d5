/** The sockets of the status query and of LAN discovery. A server only listens and answers; only a searcher broadcasts. */
@NullMarked
package dev.tactus.internal.discovery;

import org.jspecify.annotations.NullMarked;
