/** Ordered byte streams, and the bookkeeping that carries them over a link that loses packets. */
@NullMarked
package dev.tactus.internal.stream;

import org.jspecify.annotations.NullMarked;
