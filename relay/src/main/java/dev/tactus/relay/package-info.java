/** The relay, through which guests reach a host by invite code. */
@NullMarked
package dev.tactus.relay;

import org.jspecify.annotations.NullMarked;
