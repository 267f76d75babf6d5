/** Rooms across several servers, with standbys. */
@NullMarked
package dev.tactus.cluster;

import org.jspecify.annotations.NullMarked;
