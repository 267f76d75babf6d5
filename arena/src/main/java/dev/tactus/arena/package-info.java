/** The rules and inputs of Arena, the sample game. The build forbids them any call that differs between machines. */
@NullMarked
package dev.tactus.arena;

import org.jspecify.annotations.NullMarked;
