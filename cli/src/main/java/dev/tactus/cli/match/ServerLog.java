package dev.tactus.cli.match;

import dev.tactus.arena.bot.CommandDigest;
import dev.tactus.cli.game.GameFailure;
import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.JsonEvent;
import dev.tactus.cli.output.Output;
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
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.agrona.collections.Int2ObjectHashMap;

/** Prints what happens in a server's rooms, which call it from several threads at once. */
final class ServerLog<S extends Simulation> implements ServerListener<S> {
    private final Output output;
    private final Consumer<Room> afterEnd;
    private final Map<Room, Int2ObjectHashMap<Presence>> presencesByRoom = new ConcurrentHashMap<>();
    private final Set<Room> takenOver = ConcurrentHashMap.newKeySet();
    private final CompletableFuture<Boolean> announced = new CompletableFuture<>();

    private volatile boolean superseded;
    private volatile boolean hadFileError;
    private volatile boolean hadFailure;

    /** A player who is in a room. The name is kept here because the seat can be forgotten in the tick of the leave. */
    private record Presence(String name, CommandDigest commands) {}

    ServerLog(Output output, Consumer<Room> afterEnd) {
        this.afterEnd = afterEnd;
        this.output = output;
    }

    /** Unblocks printing. Ticks start before the {@code listening} event is printed, and scripts expect that first. */
    void open() {
        announced.complete(true);
    }

    /** Prints nothing for the main room, which opens and closes with the server. */
    @Override
    public void onOpen(Room room) {
        presences(room);
        if (!isMain(room)) {
            print(room, JsonEvent.of("roomOpened"), room.tick(), "the room has opened");
        }
    }

    @Override
    public void onLoad(Room room, long tick, Path file) {
        print(room, JsonEvent.of("loaded").with("file", file.toString()), tick, "loaded from " + file);
    }

    @Override
    public void onInvite(String code) {
        announced.join();
        output.event(JsonEvent.of("invite").with("code", code), "Friends can join with the code " + code);
    }

    @Override
    public void onSuperseded() {
        announced.join();
        output.event(
                JsonEvent.of("superseded").with("room", Room.MAIN),
                "A player has taken the match over, so this server ends.");
        superseded = true;
    }

    boolean isSuperseded() {
        return superseded;
    }

    boolean hadFileError() {
        return hadFileError;
    }

    boolean hadFailure() {
        return hadFailure;
    }

    @Override
    public void onTakeover(Room room, long tick) {
        takenOver.add(room);
        print(room, JsonEvent.of("tookOver"), tick, "this server has taken the room over");
        // The match may have ended on the other server, which then does not start the next.
        afterEnd.accept(room);
    }

    @Override
    public void onProtected(Room room) {
        print(room, JsonEvent.of("protected"), room.tick(), "a standby has caught up");
    }

    /** Prints only JSON, since the library has already logged a message. */
    @Override
    public void onSeatsFull(Room room) {
        record(room, JsonEvent.of("seatsFull").with("tick", room.tick()));
    }

    @Override
    public void onClose(Room room) {
        presencesByRoom.remove(room);
        takenOver.remove(room);
        if (!isMain(room)) {
            print(room, JsonEvent.of("roomClosed"), room.tick(), "the room has closed");
        }
    }

    @Override
    public void onTick(Room room, S state, Tick tick) {
        for (int i = 0; i < tick.eventCount(); i++) {
            Event event = tick.event(i);
            switch (event.kind()) {
                case JOINED -> joined(room, event.player(), tick);
                case LEFT -> left(room, event, tick);
                case PAUSED -> print(room, JsonEvent.of("paused"), tick.number(), "paused");
                case RESUMED -> print(room, JsonEvent.of("resumed"), tick.number(), "resumed");
                case COMMAND -> {
                    Presence presence = presences(room).get(event.player());
                    if (presence != null) {
                        presence.commands().add(event.payload());
                    }
                }
                default -> {}
            }
        }
    }

    @Override
    public void onHash(Room room, long tick, long hash) {
        record(room, JsonEvent.of("hash").with("tick", tick).with("hash", Formats.hash(hash)));
    }

    @Override
    public void onTickRate(Room room, long tick, int tickRate) {
        JsonEvent line = JsonEvent.of("tickRate").with("tickRate", tickRate);
        print(room, line, tick, "now at " + Formats.count(tickRate, "tick") + " a second");
    }

    /** Prints only JSON, since the library has already logged a message. */
    @Override
    public void onSlow(Room room, long behindNs) {
        record(room, JsonEvent.of("slow").with("tick", room.tick()).with("behindMs", behindNs / 1_000_000));
    }

    @Override
    public void onDesync(Room room, Member member, long tick) {
        print(room, JsonEvent.of("desync").with("name", member.name()), tick, member.name() + " is out of sync");
    }

    @Override
    public void onChat(Room room, Member member, String text) {
        print(
                room,
                JsonEvent.of("chat").with("name", member.name()).with("text", text),
                room.tick(),
                member.name() + " says: " + text);
    }

    @Override
    public void onCommandDropped(Room room, byte[] command) {
        print(
                room,
                JsonEvent.of("commandDropped").with("command", HexFormat.of().formatHex(command)),
                room.tick(),
                "a command of the server's found no tick, and is dropped");
    }

    @Override
    public void onEnd(Room room, byte[] result) {
        print(
                room,
                JsonEvent.of("ended").with("result", HexFormat.of().formatHex(result)),
                room.tick(),
                "the match has ended");
        afterEnd.accept(room);
    }

    @Override
    public void onSave(Room room, long tick, Path file) {
        print(room, JsonEvent.of("saved").with("file", file.toString()), tick, "saved to " + file);
    }

    /** Prints only JSON, since the library has already logged a message. */
    @Override
    public void onFileError(Room room, UncheckedIOException error) {
        hadFileError = true;
        String message = String.valueOf(error.getMessage());
        record(room, JsonEvent.of("fileError").with("message", message));
    }

    @Override
    public void onFailure(Room room, Throwable cause, Optional<Path> replay) {
        hadFailure = true;
        record(room, JsonEvent.of("failed").with("error", cause.toString()).with("replay", replay));
        // If the only room fails, the run ends and prints the failure itself.
        if (presencesByRoom.size() > 1 || !isMain(room)) {
            GameFailure.print("The game failed in the room \"" + room.name() + "\"", cause, output);
        }
        replay.ifPresent(file -> output.problem("The replay " + file + " reproduces the failure."));
    }

    private void joined(Room room, int player, Tick tick) {
        String name = tick.name(player);
        presences(room).put(player, new Presence(name, new CommandDigest()));
        JsonEvent line = JsonEvent.of("joined").with("name", name).with("player", player);
        print(room, line, tick.number(), name + " joined as player " + player);
    }

    private void left(Room room, Event event, Tick tick) {
        Presence presence = presences(room).remove(event.player());
        if (presence == null && !takenOver.contains(room)) {
            return;
        }
        String name = presence == null ? tick.name(event.player()) : presence.name();
        String reason = Formats.word(event.reason());
        JsonEvent line = JsonEvent.of("left")
                .with("name", name)
                .with("player", event.player())
                .with("reason", reason);
        // This server has seen only some of the commands of a player who joined on another.
        if (presence != null) {
            line = line.with("commandDigest", Formats.digest(presence.commands().value()));
        }
        print(room, line, tick.number(), name + " left (" + reason + ")");
    }

    private Int2ObjectHashMap<Presence> presences(Room room) {
        return presencesByRoom.computeIfAbsent(room, opened -> new Int2ObjectHashMap<>());
    }

    private void record(Room room, JsonEvent line) {
        announced.join();
        output.event(line.with("room", room.name()));
    }

    private void print(Room room, JsonEvent line, long tick, String what) {
        announced.join();
        String where = isMain(room) ? "" : "[" + room.name() + "] ";
        output.event(line.with("tick", tick).with("room", room.name()), Formats.atTick(tick, where + what));
    }

    private static boolean isMain(Room room) {
        return room.name().equals(Room.MAIN);
    }
}
