/** What a server spends on many players, beside the floor that a bare socket sets. */
@NullMarked
package dev.tactus.bench.scale;

import org.jspecify.annotations.NullMarked;
