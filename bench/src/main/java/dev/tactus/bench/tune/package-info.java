/** Measures one game on one link at several tick rates, and recommends a rate. */
@NullMarked
package dev.tactus.bench.tune;

import org.jspecify.annotations.NullMarked;
