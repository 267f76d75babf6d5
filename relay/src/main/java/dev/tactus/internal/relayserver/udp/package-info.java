/** Runs a relay on a real socket and clock, with its metrics and health. */
@NullMarked
package dev.tactus.internal.relayserver.udp;

import org.jspecify.annotations.NullMarked;
