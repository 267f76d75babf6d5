package dev.tactus.cli.match;

import java.util.concurrent.Semaphore;

/** Lets only so many bots connect at a time. The time to connect starts for each when it gets its turn. */
final class BotConnectLimiter {
    /** A server has 32 places for the connections of one address that it has not admitted yet. */
    static final int MAX_CONNECTING = 24;

    private final Semaphore permits = new Semaphore(MAX_CONNECTING, true);
    private volatile boolean answered;
    private volatile boolean unlimited;

    /** Waits for a turn, which belongs to the calling thread. */
    Permit acquire() {
        permits.acquireUninterruptibly();
        Permit permit = new Permit();
        if (unlimited) {
            permit.close();
        }
        return permit;
    }

    /** One bot's time of connecting. */
    final class Permit implements AutoCloseable {
        private boolean released;

        /** The server has admitted the bot. */
        void onAdmitted() {
            answered = true;
            close();
        }

        /** If nobody has got in, all others try at once, or each wave would wait in turn for a server that is not there. */
        void onUnreachable() {
            if (!answered) {
                unlimited = true;
            }
        }

        @Override
        public void close() {
            if (!released) {
                released = true;
                permits.release();
            }
        }
    }
}
