/** Serves a monitor's figures to Prometheus. */
@NullMarked
package dev.tactus.internal.prometheus;

import org.jspecify.annotations.NullMarked;
