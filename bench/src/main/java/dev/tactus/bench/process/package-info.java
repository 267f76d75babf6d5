/** A server and load generators in JVMs of their own, and what is measured inside them. */
@NullMarked
package dev.tactus.bench.process;

import org.jspecify.annotations.NullMarked;
