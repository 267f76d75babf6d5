/** Input latency on loopback, beside the floor that a bare socket sets. */
@NullMarked
package dev.tactus.bench.latency;

import org.jspecify.annotations.NullMarked;
