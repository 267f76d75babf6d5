/** The embedded Aeron driver, and the streams that it carries on sockets of the loop. */
@NullMarked
package dev.tactus.internal.aeron;

import org.jspecify.annotations.NullMarked;
