/** The link emulator, which adds seeded delay, loss and other faults between real clients and a real server. */
@NullMarked
package dev.tactus.bench.emulator;

import org.jspecify.annotations.NullMarked;
