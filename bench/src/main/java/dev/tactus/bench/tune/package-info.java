/** One game on one link at several tick rates, and which rate to take. */
@NullMarked
package dev.tactus.bench.tune;

import org.jspecify.annotations.NullMarked;
