package dev.tactus.cli.match;

import dev.tactus.arena.bot.CommandDigest;
import dev.tactus.cli.game.GameFailure;
import dev.tactus.cli.output.Line;
import dev.tactus.cli.output.Output;
import dev.tactus.cli.output.Text;
import dev.tactus.game.Event;
import dev.tactus.game.Simulation;
import dev.tactus.game.Tick;
import dev.tactus.match.Member;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.agrona.collections.Int2ObjectHashMap;

/** Prints what happens in a server's rooms, which call it from several threads at once. */
final class ServerLog<S extends Simulation> implements ServerListener<S> {
    private final Output output;
    private final Incidents incidents;
    private final Map<Room, Int2ObjectHashMap<Visit>> visitsByRoom = new ConcurrentHashMap<>();
    private final CompletableFuture<Boolean> announced = new CompletableFuture<>();

    /** The name is kept because a seat can be forgotten in the very tick of its leave. */
    private record Visit(String name, CommandDigest commands) {}

    ServerLog(Output output, Incidents incidents) {
        this.output = output;
        this.incidents = incidents;
    }

    /** Lets lines through. Ticks start before the command can say where it listens, which scripts expect first. */
    void open() {
        announced.complete(true);
    }

    /** The main room opens and closes with the server, which says so itself. */
    @Override
    public void onOpen(Room room) {
        visits(room);
        if (!isMain(room)) {
            print(room, Line.of("roomOpened"), room.tick(), "the room has opened");
        }
    }

    @Override
    public void onLoad(Room room, long tick, Path file) {
        print(room, Line.of("loaded").with("file", file.toString()), tick, "loaded from " + file);
    }

    /** The library's log has told people what to do. */
    @Override
    public void onSeatsFull(Room room) {
        record(room, Line.of("seatsFull").with("tick", room.tick()));
    }

    @Override
    public void onClose(Room room) {
        visitsByRoom.remove(room);
        if (!isMain(room)) {
            print(room, Line.of("roomClosed"), room.tick(), "the room has closed");
        }
    }

    @Override
    public void onTick(Room room, S state, Tick tick) {
        for (int i = 0; i < tick.eventCount(); i++) {
            Event event = tick.event(i);
            switch (event.kind()) {
                case JOINED -> joined(room, event.player(), tick);
                case LEFT -> left(room, event, tick.number());
                case PAUSED -> print(room, Line.of("paused"), tick.number(), "paused");
                case RESUMED -> print(room, Line.of("resumed"), tick.number(), "resumed");
                case COMMAND -> {
                    Visit visit = visits(room).get(event.player());
                    if (visit != null) {
                        visit.commands().add(event.payload());
                    }
                }
                default -> {}
            }
        }
    }

    @Override
    public void onHash(Room room, long tick, long hash) {
        record(room, Line.of("hash").with("tick", tick).with("hash", Text.hash(hash)));
    }

    @Override
    public void onTickRate(Room room, long tick, int tickRate) {
        Line line = Line.of("tickRate").with("tickRate", tickRate);
        print(room, line, tick, "now at " + Text.count(tickRate, "tick") + " a second");
    }

    /** The library's log has told people. */
    @Override
    public void onSlow(Room room, long behindNs) {
        record(room, Line.of("slow").with("tick", room.tick()).with("behindMs", behindNs / 1_000_000));
    }

    @Override
    public void onDesync(Room room, Member member, long tick) {
        print(room, Line.of("desync").with("name", member.name()), tick, member.name() + " is out of sync");
    }

    @Override
    public void onEnd(Room room, byte[] result) {
        print(
                room,
                Line.of("ended").with("result", HexFormat.of().formatHex(result)),
                room.tick(),
                "the match has ended");
    }

    @Override
    public void onSave(Room room, long tick, Path file) {
        incidents.onSave();
        print(room, Line.of("saved").with("file", file.toString()), tick, "saved to " + file);
    }

    /** The library's log has told people. */
    @Override
    public void onFileError(Room room, UncheckedIOException error) {
        String message = String.valueOf(error.getMessage());
        incidents.onFileError(message);
        record(room, Line.of("fileError").with("message", message));
    }

    @Override
    public void onFailure(Room room, Throwable cause, Optional<Path> replay) {
        incidents.onFailure();
        record(room, Line.of("failed").with("error", cause.toString()).with("replay", replay));
        // The failure of a server's only room ends the run, which then shows it.
        if (visitsByRoom.size() > 1 || !isMain(room)) {
            GameFailure.print("The game failed in the room \"" + room.name() + "\"", cause, output);
        }
        replay.ifPresent(file -> output.problem("The replay " + file + " reproduces the failure."));
    }

    private void joined(Room room, int player, Tick tick) {
        String name = tick.name(player);
        visits(room).put(player, new Visit(name, new CommandDigest()));
        Line line = Line.of("joined").with("name", name).with("player", player);
        print(room, line, tick.number(), name + " joined as player " + player);
    }

    private void left(Room room, Event event, long tick) {
        Visit visit = visits(room).remove(event.player());
        if (visit == null) {
            return;
        }
        String reason = Text.word(event.reason());
        Line line = Line.of("left")
                .with("name", visit.name())
                .with("player", event.player())
                .with("reason", reason)
                .with("commandDigest", Text.digest(visit.commands().value()));
        print(room, line, tick, visit.name() + " left (" + reason + ")");
    }

    private Int2ObjectHashMap<Visit> visits(Room room) {
        return visitsByRoom.computeIfAbsent(room, opened -> new Int2ObjectHashMap<>());
    }

    private void record(Room room, Line line) {
        announced.join();
        output.event(line.with("room", room.name()));
    }

    private void print(Room room, Line line, long tick, String what) {
        announced.join();
        String where = isMain(room) ? "" : "[" + room.name() + "] ";
        output.event(line.with("tick", tick).with("room", room.name()), Text.atTick(tick, where + what));
    }

    private static boolean isMain(Room room) {
        return room.name().equals(Room.MAIN);
    }
}
