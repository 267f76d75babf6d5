/** JMH benchmarks of the hot path, and the guards on its allocation and speed. */
@NullMarked
package dev.tactus.bench.micro;

import org.jspecify.annotations.NullMarked;
