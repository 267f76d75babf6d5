package dev.tactus.internal.server.room;

import dev.tactus.internal.server.simulation.SimulationRunner;
import dev.tactus.internal.server.storage.RoomStorage;

/** The parts of a room that other threads share. */
record SharedRoomParts(
        RoomHandle handle,
        RoomInbox inbox,
        RoomStatus status,
        SimulationRunner<?> simulation,
        RoomStorage<?> storage,
        MatchFactory<?> matches,
        HostNotifier<?> notifier,
        RoomCloser closer) {}
