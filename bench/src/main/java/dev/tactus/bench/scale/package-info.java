/** Measures what many players cost a server, and what the same traffic costs on bare UDP. */
@NullMarked
package dev.tactus.bench.scale;

import org.jspecify.annotations.NullMarked;
