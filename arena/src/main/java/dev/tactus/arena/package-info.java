/**
 * The rules and inputs of Arena, the sample game. The build rejects any call here whose result differs between
 * machines.
 *
 * <p>Arena uses only the public API, and its size is fixed so that the figures of benchmarks stay comparable. Its state
 * takes about 18 KiB, plus 12 bytes for each stump and 30 for each player. All arithmetic is on integers. A step, a
 * save and a load allocate nothing, except for the effect of a line of chat or a felled tree.
 *
 * <p>The inputs have their own SBE schema, {@code arena.xml}, and the engine carries them as plain bytes. To add one,
 * declare it in the schema, encode it in {@code InputWriter}, check it in {@code InputReader} and
 * {@code ArenaGame.accepts}, apply it in {@code Arena}, and raise {@code ArenaGame.version}.
 */
@NullMarked
package dev.tactus.arena;

import org.jspecify.annotations.NullMarked;
