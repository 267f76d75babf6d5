/** Small values that are not simulated, of which only the newest counts and only those in view are sent. */
@NullMarked
package dev.tactus.internal.signal;

import org.jspecify.annotations.NullMarked;
