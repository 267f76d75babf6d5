package dev.tactus.internal.server.room;

import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.file.Disk;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.server.archive.Resumption;
import dev.tactus.internal.server.archive.RoomFiles;
import dev.tactus.internal.server.context.Context;
import dev.tactus.internal.server.match.Opening;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import java.io.IOException;
import java.util.Optional;

/**
 * Makes or loads a room's world and claims its files. That takes time, so it never runs on the network thread.
 *
 * @param <S> the game's state
 */
final class RoomMaker<S extends Simulation> {
    /** The disk has as many rooms as clients may leave there. */
    static final class NoPlaceException extends RuntimeException {
        private static final long serialVersionUID = 1;

        NoPlaceException(int maxStored) {
            super("room.max-stored, which is " + maxStored + ", has been reached", null, false, false);
        }
    }

    /** All that a room starts with. */
    record Foundation<S extends Simulation>(String name, RoomFiles files, Opening<S> opening, Replica<S> world) {}

    private final Context context;
    private final Timetable timetable;
    private final Game<S> game;
    private final ServerListener<S> listener;
    private final RoomAgent.Owner owner;

    RoomMaker(Context context, Timetable timetable, Game<S> game, ServerListener<S> listener, RoomAgent.Owner owner) {
        this.context = context;
        this.timetable = timetable;
        this.game = game;
        this.listener = listener;
        this.owner = owner;
    }

    RoomAgent<S> main() {
        Opening<S> opening = context.options()
                .loadFile()
                .map(file -> Opening.load(context, game, file, context.options().loadTick()))
                .orElseGet(() -> fresh(context.options().parameters(), context.get(Settings.TICK_RATE)));
        return make(new Foundation<>(Room.MAIN, RoomFiles.ofMain(context.options()), opening, opening.replica(game)));
    }

    /** A room with its earlier world, or else with a new one of these parameters and this rate. */
    RoomAgent<S> other(String name, boolean onDemand, byte[] parameters, int tickRate) {
        RoomFiles files = RoomFiles.of(context.options().settings(), name, onDemand);
        Optional<Resumption<S>> earlier = Resumption.find(context, game, files);
        Opening<S> opening = earlier.map(Resumption::opening).orElseGet(() -> fresh(parameters, tickRate));
        Replica<S> world = opening.replica(game);
        makeDirectories(files);
        return make(new Foundation<>(
                name, earlier.map(found -> files.loading(found.file())).orElse(files), opening, world));
    }

    private RoomAgent<S> make(Foundation<S> foundation) {
        return new RoomAgent<>(context, timetable, game, listener, owner, foundation);
    }

    private Opening<S> fresh(byte[] parameters, int tickRate) {
        int capacity = Math.max(context.get(Settings.MAX_PLAYERS), context.get(Settings.MAX_SEATS));
        return Opening.fresh(context, parameters, capacity, tickRate);
    }

    /** One room at a time, or two could take the last place. */
    private synchronized void makeDirectories(RoomFiles files) {
        int maxStored = context.get(Settings.ROOM_MAX_STORED);
        try {
            if (!files.makeDirectories(maxStored)) {
                throw new NoPlaceException(maxStored);
            }
        } catch (IOException e) {
            throw Disk.failure("write", files.save().or(files::replay).orElseThrow(), e);
        }
    }
}
