/** Many real clients of any game, played by one thread. */
@NullMarked
package dev.tactus.bench.load;

import org.jspecify.annotations.NullMarked;
