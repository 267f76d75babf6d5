package dev.tactus.internal.server.connection;

import dev.tactus.game.Reason;

/** Why a client is sent away, and what its player is shown. */
public record Refusal(Reason reason, String message) {
    public static final Refusal BANNED = new Refusal(Reason.BANNED, "You are banned from this server.");
    public static final Refusal UNDECIDED = new Refusal(Reason.NOT_ADMITTED, "The server could not check your login.");
    public static final Refusal REPLACED =
            new Refusal(Reason.REPLACED, "Another client with your key has taken your seat.");
    public static final Refusal SERVER_CLOSED = new Refusal(Reason.SERVER_CLOSED, "The server has shut down.");
    public static final Refusal RESTARTING = new Refusal(Reason.RESTARTING, "The server is restarting.");
    public static final Refusal ROOM_CLOSED = new Refusal(Reason.ROOM_CLOSED, "The host has closed this room.");
    public static final Refusal GAME_FAILED = new Refusal(Reason.FAILED, "The game failed on the server.");
}
