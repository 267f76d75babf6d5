package dev.tactus.internal.server.room;

import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.match.Room;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** The rooms as other threads see them: those that are open, and all that hold files. */
@ThreadSafe
public final class RoomRegistry {
    private final List<Room> open = new CopyOnWriteArrayList<>();

    /** A room is here from when it is made, even if the network thread has stopped and never sees it. */
    private final Queue<RoomCloser> unfinished = new ConcurrentLinkedQueue<>();

    private volatile boolean stopping;

    /** The open rooms, the main one and then the oldest first. Those that were open when the server stopped stay listed. */
    public List<Room> openRooms() {
        return open.stream()
                .filter(room -> stopping || room.phase() != Room.Phase.CLOSED)
                .toList();
    }

    /** Lets no room take another call. */
    public void refuseCalls() {
        stopping = true;
        unfinished.forEach(RoomCloser::refuseCalls);
    }

    /**
     * Finishes every room on the caller's thread, once the platform has closed, and returns what was lost. The listener
     * is called only after all rooms are saved, and outside the lock, since it may call {@code System.exit}.
     */
    public List<RuntimeException> closeAll() {
        List<RoomCloser> closed = new ArrayList<>();
        List<RuntimeException> losses = new ArrayList<>();
        synchronized (this) {
            for (RoomCloser room = unfinished.poll(); room != null; room = unfinished.poll()) {
                room.closeNow().ifPresent(losses::add);
                closed.add(room);
            }
        }
        closed.forEach(RoomCloser::announceClosed);
        return losses;
    }

    void onMade(RoomCloser room) {
        unfinished.add(room);
    }

    void onOpened(Room room) {
        open.add(room.name().equals(Room.MAIN) ? 0 : open.size(), room);
    }

    void onClosing(Room room) {
        open.remove(room);
    }

    void onFinished(RoomCloser room) {
        unfinished.remove(room);
    }
}
