/**
 * What a game implements, and what it sees during a tick.
 *
 * <p>A {@link dev.tactus.game.Game} has a name and a version, and makes a {@link dev.tactus.game.Simulation} from a
 * {@link dev.tactus.game.Setup}. Each peer steps its simulation with the same {@link dev.tactus.game.Tick}s, whose
 * {@link dev.tactus.game.Event}s are the joins, leaves and inputs. A simulation describes itself to a
 * {@link dev.tactus.game.StateWriter}, and so gives the engine its snapshots, saves and state hashes.
 *
 * <p>A <em>player</em> is a small index, below {@link dev.tactus.game.Setup#maxSeats}. An <em>input</em> is the game's
 * own bytes: either <em>held</em>, which stays in force until it changes, or a <em>command</em>, which happens once.
 * {@link dev.tactus.game.Limits} has their sizes.
 */
@NullMarked
package dev.tactus.game;

import org.jspecify.annotations.NullMarked;
