/**
 * The rules and inputs of Arena, the sample game. The build rejects any call here whose result differs between
 * machines.
 */
@NullMarked
package dev.tactus.arena;

import org.jspecify.annotations.NullMarked;
