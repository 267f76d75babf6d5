package dev.tactus.cli.match;

import java.util.concurrent.Semaphore;

/** Limits how many bots connect at once. A bot's connect timeout starts only when it has a permit. */
final class BotConnectLimiter {
    /** A server allows 32 pending connections from one address. */
    static final int MAX_CONNECTING = 24;

    private final Semaphore permits = new Semaphore(MAX_CONNECTING, true);
    private volatile boolean answered;
    private volatile boolean unlimited;

    /** Waits for a permit, which belongs to the calling thread. */
    Permit acquire() {
        permits.acquireUninterruptibly();
        Permit permit = new Permit();
        if (unlimited) {
            permit.close();
        }
        return permit;
    }

    /** One bot's permit to connect. */
    final class Permit implements AutoCloseable {
        private boolean released;

        /** The server has admitted the bot. */
        void onAdmitted() {
            answered = true;
            close();
        }

        /** Lifts the limit if no bot was admitted yet, so that all time out together when the server is down. */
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
