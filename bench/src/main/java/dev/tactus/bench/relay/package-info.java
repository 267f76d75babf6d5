/** A seeded bad network between real clients and a real server. */
@NullMarked
package dev.tactus.bench.relay;

import org.jspecify.annotations.NullMarked;
