/** The relay, through which guests reach a host by invite code. It has no socket, thread or clock. */
@NullMarked
package dev.tactus.internal.relayserver;

import org.jspecify.annotations.NullMarked;
