/** The top of a server: the host's side, and the network thread's duty cycle. Its parts lie in the packages below. */
@NullMarked
package dev.tactus.internal.server;

import org.jspecify.annotations.NullMarked;
