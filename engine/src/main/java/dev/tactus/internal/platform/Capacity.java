package dev.tactus.internal.platform;

import dev.tactus.config.Settings;

/** What a server's settings add up to, for the engine to enforce and the platform to provide for. */
public final class Capacity {
    private Capacity() {}

    /** The most players and spectators in all rooms together. */
    public static int clients(Settings settings) {
        int inOneRoom = settings.get(Settings.MAX_PLAYERS) + settings.get(Settings.MAX_SPECTATORS);
        int inAllRooms = inOneRoom * settings.get(Settings.MAX_ROOMS);
        return Math.max(inOneRoom, Math.min(inAllRooms, settings.get(Settings.MAX_CLIENTS)));
    }
}
