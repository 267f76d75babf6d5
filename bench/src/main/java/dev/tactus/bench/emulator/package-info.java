/** A seeded bad network between real clients and a real server. */
@NullMarked
package dev.tactus.bench.emulator;

import org.jspecify.annotations.NullMarked;
