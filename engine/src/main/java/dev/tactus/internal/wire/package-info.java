/** What every reader and writer of the wire format shares. Nothing under {@code internal} is API. */
@NullMarked
package dev.tactus.internal.wire;

import org.jspecify.annotations.NullMarked;
