/** What the engine needs from the world around it: datagrams, time and somewhere to run work. */
@NullMarked
package dev.tactus.internal.platform;

import org.jspecify.annotations.NullMarked;
