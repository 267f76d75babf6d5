package dev.tactus.internal.signal;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.game.Game;
import dev.tactus.internal.link.SignalFrames;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.replica.EngineState;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.thread.OwnedBy;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.match.Counter;
import org.agrona.DirectBuffer;

/**
 * Passes each player's signal on to those in the room who have that player in view. The simulation thread calls
 * {@link #onStepped}, and the network thread everything else.
 */
@ThreadSafe
public final class SignalRouter {
    private static final int VIEWS_A_SECOND = 10;

    private final Game<?> game;
    private final Counters counters;
    private final SignalTable table;
    private final VisibilityMatrix visibility;
    private final int rate;

    /** A room whose players have no signals yet. */
    public SignalRouter(Game<?> game, Counters counters, int seats, int rate) {
        this.game = game;
        this.counters = counters;
        this.rate = rate;
        table = new SignalTable(seats);
        visibility = new VisibilityMatrix(seats);
    }

    /** Starts the signals of a link with these players, or of a spectator's for none. For the network thread. */
    public Peer open(int[] players) {
        return new Peer(players.clone());
    }

    /**
     * Asks the game who sees whom. That takes a call for each pair of players, so it is skipped until somebody signals.
     * It is always done before a pause or the end, since the first signal may come while no tick is stepped.
     */
    public void onStepped(Replica<?> copy) {
        EngineState state = copy.state();
        boolean due = table.used() > 0 && state.tick() % Math.max(1, state.tickRate() / VIEWS_A_SECOND) == 0;
        if (due || state.isPaused() || state.isClosed()) {
            visibility.update(state.roster(), copy.simulation());
        }
    }

    /** One link's part in the room's signals. */
    @OwnedBy(OwnedBy.Role.NETWORK)
    public final class Peer implements SignalExchange.Endpoint {
        private final int[] own;
        private boolean open = true;

        private Peer(int[] own) {
            this.own = own;
        }

        /** What the link is to carry. */
        public SignalFrames frames() {
            return new SignalExchange(table, this, Math.max(1, own.length), rate);
        }

        /** Withdraws the players' signals, as the link ends. */
        public void close() {
            for (int local = 0; open && local < own.length; local++) {
                table.clear(own[local]);
            }
            open = false;
        }

        /** A client is shown what any of its players sees, but not its own signals. */
        @Override
        public boolean shows(int player) {
            boolean seen = own.length == 0 && visibility.sees(-1, player);
            for (int viewer : own) {
                if (viewer == player) {
                    return false;
                }
                seen = seen || visibility.sees(viewer, player);
            }
            return open && seen;
        }

        @Override
        public long changes() {
            return visibility.changes();
        }

        @Override
        public void onSignal(int local, DirectBuffer value) {
            require(own.length > 0, "a signal from a spectator");
            if (!open) {
                return;
            }
            if (value.capacity() == 0 || accepts(own[local], value)) {
                table.put(own[local], value, 0, value.capacity());
            } else {
                counters.increment(Counter.SIGNALS_REFUSED);
            }
        }

        private boolean accepts(int player, DirectBuffer value) {
            try {
                return game.acceptsSignal(player, value);
            } catch (Throwable e) {
                // As for an input: what the game cannot read is refused, and the count shows it.
                return false;
            }
        }
    }
}
