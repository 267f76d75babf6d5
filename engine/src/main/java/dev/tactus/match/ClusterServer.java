package dev.tactus.match;

import dev.tactus.game.Simulation;
import java.util.concurrent.CompletionStage;

/**
 * A server that has joined a cluster. {@code Tactus.host} returns one when {@code cluster.etcd} is set.
 *
 * <p>It has only some of the cluster's rooms, and they come and go as other servers stop or die. That includes the main
 * room, so ask {@link #room()} anew each time: it gives a closed room while the main room is elsewhere. Any thread may
 * call this, and only the engine implements it.
 *
 * <p>The server that has a room checks its logins, so give all servers the same password, {@link Admission} and
 * settings for rooms. The libraries of {@code tactus-cluster} log through SLF4J, which prints a notice if the program
 * has no provider.
 *
 * @param <S> the game's state
 */
public interface ClusterServer<S extends Simulation> extends Server<S> {
    /** Where clients and other servers reach this one, as {@code host:port}. */
    String address();

    /**
     * Moves every room to another server, and takes no more. There is no way back but a restart. The server still sends
     * clients on to their rooms.
     *
     * <p>The answer comes on one of the server's threads: true once no room is left, or false if some cannot be moved
     * within 20 seconds, as when etcd is down or no other server runs. Those go on here, and move when they can.
     */
    CompletionStage<Boolean> drain();

    /** {@linkplain #drain Drains} the server first, and then does what {@link Server#close} does. */
    @Override
    void close();
}
