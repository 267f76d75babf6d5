/** Whole matches on the simulated network, seen through the public API. */
@NullMarked
package dev.tactus.scenario;

import org.jspecify.annotations.NullMarked;
