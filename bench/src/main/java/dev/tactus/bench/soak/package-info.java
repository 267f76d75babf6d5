/** Whether a server grows while players come and go. */
@NullMarked
package dev.tactus.bench.soak;

import org.jspecify.annotations.NullMarked;
