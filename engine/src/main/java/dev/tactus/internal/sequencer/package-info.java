/** Turns inputs and time into bundles. */
@NullMarked
package dev.tactus.internal.sequencer;

import org.jspecify.annotations.NullMarked;
