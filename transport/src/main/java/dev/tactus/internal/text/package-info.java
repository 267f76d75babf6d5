/** Text for an operator's terminal. */
@NullMarked
package dev.tactus.internal.text;

import org.jspecify.annotations.NullMarked;
