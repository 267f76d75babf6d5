package dev.tactus.game;

/** Why a client is not, or no longer, in a match. Later releases may add reasons. */
public enum Reason {
    /** The player chose to leave. */
    GOODBYE,
    /** The link was silent for longer than {@code timeout.seat}, or a download, catch-up or repair stood still. */
    TIMEOUT,
    /** No server answered. */
    UNREACHABLE,
    /** Client and server speak different versions of the protocol. */
    WRONG_PROTOCOL,
    /** The game's id, version or content hash differs. */
    WRONG_GAME,
    /** The password is wrong or missing, or the client has one and the server has none. */
    WRONG_PASSWORD,
    /** The server's key is not the pinned one, or the client has a token and pins no key. */
    WRONG_SERVER_KEY,
    /** The name is blank or too long. */
    BAD_NAME,
    /** The server has no room of that name, and opens none for the client. */
    NO_SUCH_ROOM,
    /**
     * The room is still being loaded or saved, or its game has not answered for 30 seconds. A later try can succeed.
     */
    ROOM_NOT_READY,
    /** The room has no place or seat left, or the server takes no more clients or rooms. */
    FULL,
    /** The host's own check, or {@link Game#acceptsJoin}, refused the player. */
    NOT_ADMITTED,
    /** Too many wrong guesses came from this address. */
    RATE_LIMITED,
    /** The host removed the player. */
    KICKED,
    /** The host has banned the player's key. */
    BANNED,
    /** Another client with the same key took the seat. */
    REPLACED,
    /** The client's machine or link cannot keep up. */
    TOO_SLOW,
    /** The world is larger than {@code snapshot.max-size} or than memory. */
    TOO_LARGE,
    /** The client's state has differed from the server's too often to be repaired again. */
    DESYNC,
    /** The other side sent something that the protocol does not allow. */
    BAD_DATA,
    /** The game or the transport threw an exception, or the room's files could not be loaded. */
    FAILED,
    /** The room was closed, and the server goes on. */
    ROOM_CLOSED,
    /** The server shut down. All who were present in a loaded state also leave with this, however its match stopped. */
    SERVER_CLOSED,
    /** The server closed for a restart, and was not back within {@code timeout.seat}. */
    RESTARTING
}
