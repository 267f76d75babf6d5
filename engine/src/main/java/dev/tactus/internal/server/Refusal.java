package dev.tactus.internal.server;

import dev.tactus.game.Reason;

/** Why a client is sent away, and what its player is shown. */
record Refusal(Reason reason, String message) {
    static final Refusal BANNED = new Refusal(Reason.BANNED, "You are banned from this server.");
    static final Refusal REPLACED = new Refusal(Reason.REPLACED, "Another client with your key has taken your seat.");
    static final Refusal SERVER_CLOSED = new Refusal(Reason.SERVER_CLOSED, "The server has shut down.");
    static final Refusal ROOM_CLOSED = new Refusal(Reason.SERVER_CLOSED, "The host has closed this room.");
    static final Refusal GAME_FAILED = new Refusal(Reason.FAILED, "The game failed on the server.");
}
