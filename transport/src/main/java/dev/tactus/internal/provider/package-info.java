/** Where modules that a game need not ship plug into the transport. */
@NullMarked
package dev.tactus.internal.provider;

import org.jspecify.annotations.NullMarked;
