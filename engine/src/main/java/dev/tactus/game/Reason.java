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
    /** The password is wrong or missing. */
    WRONG_PASSWORD,
    /** The server's key is not the pinned one. */
    WRONG_SERVER_KEY,
    /** The name is blank or too long. */
    BAD_NAME,
    /** The server has no room of that name, and opens none for the client. */
    NO_SUCH_ROOM,
    /** The room is still being loaded or saved. A later try can succeed. */
    ROOM_NOT_READY,
    /** The room has no place left, or the server none for another client or room. */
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
    /** The client's state differs from the server's. */
    DESYNC,
    /** The other side sent something that the protocol does not allow. */
    BAD_DATA,
    /** The game or the transport threw an exception. */
    FAILED,
    /** The room was closed, and the server goes on. */
    ROOM_CLOSED,
    /** The server shut down. All who were present in a loaded state also leave with this, however its match stopped. */
    SERVER_CLOSED
}
