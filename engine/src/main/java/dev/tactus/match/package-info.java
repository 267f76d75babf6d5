/**
 * Joining and hosting: clients, servers, their options and what they report. {@code dev.tactus.Tactus} makes them.
 *
 * <ul>
 *   <li>A player has a {@link dev.tactus.match.Client}, made from {@link dev.tactus.match.ClientOptions}. The game loop
 *       polls it, watches its {@link dev.tactus.match.Status}, and hears the rest through a
 *       {@link dev.tactus.match.ClientListener}, all on its own thread.
 *   <li>A host has a {@link dev.tactus.match.Server}, made from {@link dev.tactus.match.ServerOptions}. Each
 *       {@link dev.tactus.match.Room} of it plays one match after another, and has the controls. A
 *       {@link dev.tactus.match.ServerListener} is called on the server's threads.
 *   <li>{@link dev.tactus.match.Offline} has both in memory, and a {@link dev.tactus.match.Replay} plays a file.
 * </ul>
 */
@NullMarked
package dev.tactus.match;

import org.jspecify.annotations.NullMarked;
