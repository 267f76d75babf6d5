/** A seeded network on virtual time, on which the real server and clients run unchanged. */
@NullMarked
package dev.tactus.internal.simnet;

import org.jspecify.annotations.NullMarked;
