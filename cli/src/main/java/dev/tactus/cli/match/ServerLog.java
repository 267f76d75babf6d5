package dev.tactus.cli.match;

import dev.tactus.arena.CommandDigest;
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
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.agrona.collections.Int2ObjectHashMap;

/** Prints what happens in a server's room. */
final class ServerLog<S extends Simulation> implements ServerListener<S> {
    private final Output output;
    private final Int2ObjectHashMap<Visit> visits = new Int2ObjectHashMap<>();
    private final CompletableFuture<Boolean> announced = new CompletableFuture<>();
    private Optional<Path> loading;
    private volatile boolean fileError;

    /** The name is kept because a seat can be forgotten in the very tick of its leave. */
    private record Visit(String name, CommandDigest commands) {}

    ServerLog(Output output, Optional<Path> load) {
        this.output = output;
        loading = load;
    }

    boolean hadFileError() {
        return fileError;
    }

    /** Lets lines through. Ticks start before the command can say where it listens, which scripts expect first. */
    void open() {
        announced.complete(true);
    }

    @Override
    public void onTick(Room room, S state, Tick tick) {
        if (loading.isPresent()) {
            long loadedTick = tick.number() - 1;
            print(
                    Line.of("loaded").with("tick", loadedTick).with("file", loading),
                    loadedTick,
                    "loaded from " + loading.get());
            loading = Optional.empty();
        }
        for (int i = 0; i < tick.eventCount(); i++) {
            Event event = tick.event(i);
            switch (event.kind()) {
                case JOINED -> joined(event.player(), tick);
                case LEFT -> left(event, tick.number());
                case COMMAND -> {
                    Visit visit = visits.get(event.player());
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
        announced.join();
        output.event(Line.of("hash").with("tick", tick).with("hash", Text.hash(hash)));
    }

    @Override
    public void onDesync(Room room, Member member, long tick) {
        print(
                Line.of("desync").with("name", member.name()).with("tick", tick),
                tick,
                member.name() + " is out of sync");
    }

    @Override
    public void onEnd(Room room, byte[] result) {
        String hex = HexFormat.of().formatHex(result);
        print(Line.of("ended").with("tick", room.tick()).with("result", hex), room.tick(), "the match has ended");
    }

    @Override
    public void onSaved(Room room, long tick, Path file) {
        print(Line.of("saved").with("tick", tick).with("file", file.toString()), tick, "saved to " + file);
    }

    /** The library's log has told people. */
    @Override
    public void onFileError(Room room, UncheckedIOException error) {
        fileError = true;
        announced.join();
        output.event(Line.of("fileError").with("message", String.valueOf(error.getMessage())));
    }

    @Override
    public void onFailure(Room room, Throwable cause, Optional<Path> replay) {
        announced.join();
        output.event(Line.of("failed").with("error", cause.toString()).with("replay", replay));
        replay.ifPresent(file -> output.problem("The replay " + file + " reproduces the failure."));
    }

    private void joined(int player, Tick tick) {
        String name = tick.name(player);
        visits.put(player, new Visit(name, new CommandDigest()));
        Line line = Line.of("joined").with("name", name).with("player", player).with("tick", tick.number());
        print(line, tick.number(), name + " joined as player " + player);
    }

    private void left(Event event, long tick) {
        Visit visit = visits.remove(event.player());
        if (visit == null) {
            return;
        }
        String reason = Text.word(event.reason());
        Line line = Line.of("left")
                .with("name", visit.name())
                .with("player", event.player())
                .with("tick", tick)
                .with("reason", reason)
                .with("commandDigest", Text.digest(visit.commands().value()));
        print(line, tick, visit.name() + " left (" + reason + ")");
    }

    private void print(Line line, long tick, String what) {
        announced.join();
        output.event(line, Text.atTick(tick, what));
    }
}
