/** How long a large world takes to join, and what the other players feel of it. */
@NullMarked
package dev.tactus.bench.join;

import org.jspecify.annotations.NullMarked;
