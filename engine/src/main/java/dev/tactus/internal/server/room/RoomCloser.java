package dev.tactus.internal.server.room;

import dev.tactus.internal.server.log.BundleLog;
import dev.tactus.internal.server.simulation.SimulationRunner;
import dev.tactus.internal.server.storage.RoomNames;
import dev.tactus.internal.server.storage.RoomStorage;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.match.Room;
import java.io.UncheckedIOException;
import java.util.Optional;

/** Saves a room for the last time and finishes its files, once: when the room closes, or else when the server does. */
@ThreadSafe
public final class RoomCloser {
    private final Room room;
    private final RoomInbox inbox;
    private final SimulationRunner<?> simulation;
    private final RoomStorage<?> storage;
    private final HostNotifier<?> notifier;
    private final StallReporter stalls;

    // These belong to whichever thread has the simulation.
    private boolean finished;
    private Optional<UncheckedIOException> unsaved = Optional.empty();

    /** Belongs to the thread that closes the server. */
    private boolean stuck;

    RoomCloser(
            Room room,
            RoomInbox inbox,
            SimulationRunner<?> simulation,
            RoomStorage<?> storage,
            HostNotifier<?> notifier,
            StallReporter stalls) {
        this.room = room;
        this.inbox = inbox;
        this.simulation = simulation;
        this.storage = storage;
        this.notifier = notifier;
        this.stalls = stalls;
    }

    /** Takes no more of the host's calls. */
    void refuseCalls() {
        inbox.shut();
    }

    /** Has the simulation's thread finish once it has stepped the rest of the log, and then run a task. */
    void closeAfter(BundleLog log, Runnable onFinished) {
        simulation.afterStepping(log, () -> {
            finish();
            simulation.execute(onFinished);
        });
    }

    /**
     * Finishes on the caller's thread, once the platform has closed. It returns an exception that says what was lost.
     */
    Optional<RuntimeException> closeNow() {
        refuseCalls();
        String what = "Room " + RoomNames.quote(room.name()) + " was not saved in full";
        if (simulation.takeOver()) {
            finish();
            return unsaved.map(error -> new UncheckedIOException(what + ". " + error.getMessage(), error.getCause()));
        }
        stuck = true;
        storage.release();
        return storage.files().isPersistent()
                ? Optional.of(new IllegalStateException(
                        what + ": its game has not returned from a call since tick " + simulation.steppedTick()
                                + ". The ticks from half a second before that to " + room.tick() + " are lost"))
                : Optional.empty();
    }

    /** Makes the listener's last calls, on the thread of {@link #closeNow}. */
    void announceClosed() {
        if (stuck) {
            stalls.reportClosed();
        } else {
            simulation.runRemaining();
        }
    }

    private void finish() {
        if (!finished) {
            simulation.runNow(storage::saveFinal);
            finished = true;
            simulation.runNow(() -> unsaved = storage.close());
            notifier.onClose();
        }
    }
}
