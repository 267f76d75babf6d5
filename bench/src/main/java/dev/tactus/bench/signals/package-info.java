/** What the view saves in signals. */
@NullMarked
package dev.tactus.bench.signals;

import org.jspecify.annotations.NullMarked;
