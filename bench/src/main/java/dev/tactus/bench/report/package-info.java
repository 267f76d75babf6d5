/** Plots and pages of a run's figures. */
@NullMarked
package dev.tactus.bench.report;

import org.jspecify.annotations.NullMarked;
