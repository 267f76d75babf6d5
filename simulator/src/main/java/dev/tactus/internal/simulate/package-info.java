/** Whole matches under seeded faults on the simulated network, and the checks that they must pass. */
@NullMarked
package dev.tactus.internal.simulate;

import org.jspecify.annotations.NullMarked;
