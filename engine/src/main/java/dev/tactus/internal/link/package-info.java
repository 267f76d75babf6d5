/** Encrypted packets that carry streams, with acknowledgement, repetition and pacing. */
@NullMarked
package dev.tactus.internal.link;

import org.jspecify.annotations.NullMarked;
