package dev.tactus.internal.server.admission;

import dev.tactus.game.Game;
import dev.tactus.game.Limits;
import dev.tactus.game.Reason;
import dev.tactus.internal.server.connection.Login;
import dev.tactus.internal.server.connection.Refusal;
import dev.tactus.internal.server.session.Applicant;
import dev.tactus.internal.server.storage.RoomNames;
import dev.tactus.internal.wire.Texts;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** The checks of a login that depend on nothing but the login and the game. */
public final class LoginRules {
    private static final int SHOWN_CHARACTERS = 96;

    private final Game<?> game;

    public LoginRules(Game<?> game) {
        this.game = game;
    }

    /** Why the client's game is not this one, or null if it is. */
    @Nullable
    Refusal examineGame(Login login) {
        if (!login.gameId.equals(game.id())) {
            return wrongGame("game", quote(game.id()), quote(login.gameId));
        }
        if (login.gameVersion != game.version()) {
            return wrongGame("game version", Integer.toString(game.version()), Integer.toString(login.gameVersion));
        }
        if (login.contentHash != game.contentHash()) {
            return wrongGame("content hash", Long.toHexString(game.contentHash()), Long.toHexString(login.contentHash));
        }
        return null;
    }

    /**
     * What is wrong with the number of players, a name, the join data or the room's name. Cleaning has already made a name that is not
     * allowed empty.
     */
    @Nullable
    Refusal examineContent(Applicant applicant) {
        int players = applicant.localNames().size();
        int limit = game.maxLocalPlayers();
        if (players > limit) {
            return new Refusal(
                    Reason.NOT_ADMITTED,
                    "This client has " + players + " players, and the game takes " + limit
                            + " on one client (Game.maxLocalPlayers).");
        }
        if (applicant.localNames().contains("")) {
            return new Refusal(
                    Reason.BAD_NAME,
                    "A name needs a visible character, and can have " + Limits.NAME_BYTES + " bytes of UTF-8.");
        }
        if (!applicant.isSpectator() && !applicant.login().players.stream().allMatch(this::acceptsJoin)) {
            return new Refusal(Reason.NOT_ADMITTED, "The game refuses this client's join data.");
        }
        return applicant.room().isEmpty() ? new Refusal(Reason.NO_SUCH_ROOM, RoomNames.RULE + ".") : null;
    }

    private boolean acceptsJoin(Login.Player player) {
        try {
            return game.acceptsJoin(
                    new UnsafeBuffer(player.joinData().byteArray().clone()));
        } catch (Throwable e) {
            // A stranger's bytes can cause any error, such as an array that is too large.
            return false;
        }
    }

    private static Refusal wrongGame(String what, String server, String client) {
        return new Refusal(
                Reason.WRONG_GAME, "The server has " + what + " " + server + ", and this client has " + client + ".");
    }

    private static String quote(String text) {
        return "\"" + Texts.cut(text, SHOWN_CHARACTERS) + "\"";
    }
}
