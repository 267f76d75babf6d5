/** The relay's datagrams, and the host's and the guest's ends of its protocol. */
@NullMarked
package dev.tactus.internal.relay;

import org.jspecify.annotations.NullMarked;
