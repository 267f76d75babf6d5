package dev.tactus.internal.server.room;

import dev.tactus.game.Simulation;
import dev.tactus.internal.server.simulation.ServerSimulation;
import dev.tactus.internal.server.simulation.SimulationRunner;
import dev.tactus.internal.server.storage.RoomNames;
import dev.tactus.internal.server.storage.StorageListener;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.match.Member;
import dev.tactus.match.Room;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import org.agrona.DirectBuffer;

/**
 * Tells the host what happens to a room's files and matches. Any thread may call it: the listener is called on the
 * simulation's thread.
 *
 * @param <S> the game's state
 */
@ThreadSafe
final class HostNotifier<S extends Simulation> implements StorageListener, ServerSimulation.Observer {
    private static final System.Logger LOG = System.getLogger(HostNotifier.class.getName());

    private static final long SEATS_WARNING_NS = 60_000_000_000L;

    private final AtomicLong seatsWarningNs = new AtomicLong();
    private final Room room;
    private final SimulationRunner<S> simulation;
    private final RoomInbox inbox;
    private final StallReporter stalls;
    private final BiConsumer<Room, Throwable> onFailure;

    HostNotifier(
            Room room,
            SimulationRunner<S> simulation,
            RoomInbox inbox,
            StallReporter stalls,
            BiConsumer<Room, Throwable> onFailure) {
        this.room = room;
        this.simulation = simulation;
        this.inbox = inbox;
        this.stalls = stalls;
        this.onFailure = onFailure;
    }

    void onOpen() {
        simulation.tell(listener -> listener.onOpen(room));
    }

    void onLoad(Path file, long tick) {
        simulation.tell(listener -> listener.onLoad(room, tick, file));
    }

    void onClose() {
        stalls.flush();
        simulation.tell(listener -> listener.onClose(room));
    }

    void onDesync(Member member, long tick) {
        simulation.tell(listener -> listener.onDesync(room, member, tick));
    }

    void onChat(Member member, String text) {
        simulation.tell(listener -> listener.onChat(room, member, text));
    }

    void onCommandDropped(DirectBuffer command) {
        byte[] copy = new byte[command.capacity()];
        command.getBytes(0, copy);
        simulation.tell(listener -> listener.onCommandDropped(room, copy));
    }

    /** Warns once a minute at most. */
    void onSeatsFull(int seats, long nowNs) {
        if (nowNs < seatsWarningNs.get()) {
            return;
        }
        seatsWarningNs.set(nowNs + SEATS_WARNING_NS);
        simulation.tell(listener -> {
            LOG.log(
                    Level.WARNING,
                    "Room " + RoomNames.quote(room.name()) + " has refused a new player, since all its " + seats
                            + " seats are kept for others. Raise max-seats, or have the room forget a player who is away");
            listener.onSeatsFull(room);
        });
    }

    void onCallsDropped() {
        simulation.execute(
                () -> LOG.log(
                        Level.WARNING,
                        "Room " + RoomNames.quote(room.name())
                                + " has closed with commands or a start waiting for a match that had not begun. They are dropped"));
    }

    /** The simulation has fallen so far behind that the match has failed. */
    void onOverrun() {
        Throwable cause =
                new IllegalStateException("The server's simulation fell behind its ticks by more than history-size");
        stalls.reportFailure(cause);
    }

    @Override
    public void onSave(Path file, long tick) {
        simulation.tell(listener -> listener.onSave(room, tick, file));
    }

    @Override
    public void onError(UncheckedIOException error) {
        LOG.log(Level.WARNING, error.getMessage());
        simulation.tell(listener -> listener.onFileError(room, error));
    }

    @Override
    public void onEnded() {
        inbox.postMatchEnded();
    }

    @Override
    public void onFailed(Throwable cause) {
        inbox.postMatchFailed();
        // Straight to the host, since the network thread may have stopped by now.
        onFailure.accept(room, cause);
    }
}
