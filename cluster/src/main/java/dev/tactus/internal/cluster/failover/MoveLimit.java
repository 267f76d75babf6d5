package dev.tactus.internal.cluster.failover;

/** Lets a server's rooms move a few at a time, since the other servers take only so many new connections a second. */
final class MoveLimit {
    private static final int MAX_CLIENTS = 64;

    private int moving;

    /** Whether a room with so many clients may begin to move. A large one moves alone. */
    boolean allows(int clients) {
        return moving == 0 || moving + clients <= MAX_CLIENTS;
    }

    void onBegun(int clients) {
        moving += clients;
    }

    void onEnded(int clients) {
        moving -= clients;
    }
}
