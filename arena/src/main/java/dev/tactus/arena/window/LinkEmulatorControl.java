package dev.tactus.arena.window;

/** A stretch between the window's client and its server that the player can make worse, to feel what that does. */
public interface LinkEmulatorControl {
    /** Adds this much to the round trip from now on, and loses this share of datagrams each way. Any thread may call it. */
    void degrade(int lagMs, int lossPercent);

    /** Rewrites a message of the client, which knows only the detour's address, to name the server's. */
    String explain(String message);
}
