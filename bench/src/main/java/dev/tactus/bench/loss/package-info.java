/** Input latency and bandwidth on a lossy link, beside reliable Aeron streams. */
@NullMarked
package dev.tactus.bench.loss;

import org.jspecify.annotations.NullMarked;
