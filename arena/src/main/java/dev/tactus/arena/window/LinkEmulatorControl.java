package dev.tactus.arena.window;

/** Controls a link emulator between the window's client and its server, so that the player can try out lag and loss. */
public interface LinkEmulatorControl {
    /** Adds this much to the round trip from now on, and loses this share of datagrams each way. Any thread may call it. */
    void degrade(int lagMs, int lossPercent);

    /**
     * Replaces the emulator's address in a status message with the server's, since the client knows only the former.
     */
    String explain(String message);
}
