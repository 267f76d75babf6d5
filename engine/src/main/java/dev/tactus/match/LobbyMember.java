package dev.tactus.match;

/** A player or spectator in a lobby, as the server last told this client. Immutable, and implemented only by the engine. */
public interface LobbyMember {
    /** The index that the player will have in the match, or {@link Client#NO_PLAYER} for a spectator. */
    int player();

    /** The name, as the server has cleaned it. Names need not be unique. */
    String name();

    /** A copy of the join data, which the game has accepted. It is empty for a spectator. */
    byte[] joinData();

    /** Whether the player has said that they are ready. A spectator never is. */
    boolean isReady();

    /** Whether their link is up. One whose link is down stays a member for {@code timeout.seat}. */
    boolean isConnected();
}
