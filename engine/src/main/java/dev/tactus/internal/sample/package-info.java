/** Made-up inputs, for the tools that play a game without people. */
@NullMarked
package dev.tactus.internal.sample;

import org.jspecify.annotations.NullMarked;
