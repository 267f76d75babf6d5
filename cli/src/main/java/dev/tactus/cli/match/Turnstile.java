package dev.tactus.cli.match;

import java.util.concurrent.Semaphore;

/** Lets only so many bots connect at a time. The time to connect starts for each when it gets its turn. */
final class Turnstile {
    /** A server has 32 places for the connections of one address that it has not admitted yet. */
    static final int AT_ONCE = 24;

    private final Semaphore turns = new Semaphore(AT_ONCE, true);
    private volatile boolean answered;
    private volatile boolean open;

    /** Waits for a turn, which belongs to the calling thread. */
    Turn enter() {
        turns.acquireUninterruptibly();
        Turn turn = new Turn();
        if (open) {
            turn.close();
        }
        return turn;
    }

    /** One bot's time of connecting. */
    final class Turn implements AutoCloseable {
        private boolean over;

        /** The server has admitted the bot. */
        void onAdmitted() {
            answered = true;
            close();
        }

        /** If nobody has got in, all others try at once, or each wave would wait in turn for a server that is not there. */
        void onUnreachable() {
            if (!answered) {
                open = true;
            }
        }

        @Override
        public void close() {
            if (!over) {
                over = true;
                turns.release();
            }
        }
    }
}
