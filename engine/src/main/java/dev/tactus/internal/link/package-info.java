/** Encrypted packets that carry streams, with acknowledgement, repetition and pacing. */
@NullMarked
@OwnedBy(OwnedBy.Role.NETWORK)
package dev.tactus.internal.link;

import dev.tactus.internal.thread.OwnedBy;
import org.jspecify.annotations.NullMarked;
