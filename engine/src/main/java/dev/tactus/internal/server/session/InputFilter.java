package dev.tactus.internal.server.session;

import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.platform.Counters;
import dev.tactus.match.Counter;
import java.lang.System.Logger.Level;
import java.util.concurrent.Executor;
import org.agrona.DirectBuffer;

/** Asks the game whether an input may enter a bundle. Whatever the game throws refuses that one input. */
public final class InputFilter {
    private static final System.Logger LOG = System.getLogger(InputFilter.class.getName());

    private final Game<?> game;
    private final Counters counters;
    private final Executor slowWork;
    private boolean logged;

    public InputFilter(Game<?> game, Counters counters, Executor slowWork) {
        this.game = game;
        this.counters = counters;
        this.slowWork = slowWork;
    }

    int maxLocalPlayers() {
        return game.maxLocalPlayers();
    }

    boolean acceptsJoin(DirectBuffer joinData) {
        try {
            return game.acceptsJoin(joinData);
        } catch (Throwable e) {
            // As at a login: what the game cannot read is refused.
            return false;
        }
    }

    boolean accepts(int player, EventType type, DirectBuffer payload) {
        try {
            if (game.accepts(player, type == EventType.HELD ? Event.Kind.HELD : Event.Kind.COMMAND, payload)) {
                return true;
            }
        } catch (Throwable e) {
            // A stranger's bytes can cause any error, such as an array that is too large. Only the first is logged.
            if (!logged) {
                logged = true;
                slowWork.execute(() -> LOG.log(
                        Level.WARNING, "Game.accepts threw, so an input of player " + player + " is refused", e));
            }
        }
        counters.increment(Counter.INPUTS_REFUSED);
        return false;
    }
}
