package dev.tactus.cli.serve.console;

import dev.tactus.cli.output.Line;
import dev.tactus.cli.output.Output;
import dev.tactus.cli.output.Table;
import dev.tactus.cli.output.Text;
import dev.tactus.internal.file.Disk;
import dev.tactus.internal.file.FileHead;
import dev.tactus.internal.wire.Texts;
import dev.tactus.match.Member;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Carries out an operator's lines on a thread of its own, so that no tick waits for one. It answers that a room has taken
 * a call; the server's log tells when the call has had its effect.
 */
public final class Console implements AutoCloseable {
    private final Server<?> server;
    private final Surroundings around;
    private final Output output;
    private final Thread thread;
    private boolean closed;

    /**
     * What a console has from the command that runs it.
     *
     * @param locate finds a file that the operator names
     * @param stop ends the command
     */
    public record Surroundings(InputStream input, Output output, UnaryOperator<Path> locate, Runnable stop) {}

    /** Starts to read. The end of the input ends only the console. */
    public Console(Server<?> server, Surroundings around) {
        this.server = server;
        this.around = around;
        output = around.output();
        thread = new Thread(this::read, "tactus-console");
        thread.setDaemon(true);
        thread.start();
    }

    /** Nothing is carried out or printed after this, though a read of standard input cannot be ended. */
    @Override
    public synchronized void close() {
        closed = true;
        thread.interrupt();
    }

    private void read() {
        try {
            Lines.read(around.input(), this::onLine);
        } catch (InterruptedException e) {
            // The console was closed.
        }
    }

    private synchronized void onLine(String line) {
        if (closed || line.isBlank()) {
            return;
        }
        try {
            carryOut(Order.parse(line));
        } catch (IllegalArgumentException e) {
            String reason = String.valueOf(e.getMessage());
            output.event(Line.of("commandRejected").with("reason", reason), reason);
        }
    }

    private void carryOut(Order order) {
        switch (Verb.of(order)) {
            case STATUS -> Status.print(order.room().isPresent() ? List.of(room(order)) : server.rooms(), output);
            case SAVE -> save(order);
            case PAUSE -> call(order, "Pausing", Room::pause);
            case RESUME -> call(order, "Resuming", Room::resume);
            case KICK -> kick(order);
            case FORGET -> forget(order);
            case STOP -> {
                accept(order, "Stopping.");
                around.stop().run();
            }
            case HELP -> help();
        }
    }

    private void save(Order order) {
        if (order.words().isEmpty()) {
            call(order, "Saving", Console::saveToOwnFile);
            return;
        }
        if (order.flags().contains(Order.ALL)) {
            throw new IllegalArgumentException("One file holds one room, so FILE does not go with --all.");
        }
        Path file = around.locate().apply(Path.of(order.words().get(0)));
        if (Files.isDirectory(file)) {
            throw new IllegalArgumentException(file + " is a directory.");
        }
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !order.flags().contains(Order.OVERWRITE)) {
            throw new IllegalArgumentException(file + " exists. Add --overwrite to replace it.");
        }
        call(order, "Saving", room -> {
            emptyUnlessTactusFile(file);
            return room.save(file);
        });
    }

    private static boolean saveToOwnFile(Room room) {
        if (!room.save() && room.phase() != Room.Phase.CLOSED) {
            throw new IllegalArgumentException("save.file is not set, so name a file: save FILE");
        }
        return room.phase() != Room.Phase.CLOSED;
    }

    /** The operator has asked to replace a file, and the library replaces only saves and empty files. */
    private static void emptyUnlessTactusFile(Path file) {
        try {
            if (Files.isRegularFile(file) && FileHead.kindOf(file).isEmpty()) {
                Files.write(file, new byte[0]);
            }
        } catch (IOException e) {
            throw new IllegalArgumentException(Disk.failure("replace", file, e).getMessage(), e);
        }
    }

    /** With {@code --all}, rooms whose match is over are passed by. */
    private void call(Order order, String doing, Predicate<Room> action) {
        if (order.flags().contains(Order.ALL)) {
            long taken = server.rooms().stream()
                    .filter(Console::hasMatch)
                    .filter(action)
                    .count();
            accept(order, doing + " " + Text.count(taken, "room") + ".");
            return;
        }
        Room room = room(order);
        if (!hasMatch(room)) {
            throw new IllegalArgumentException("The match in " + named(room) + " has " + Text.word(room.phase()) + ".");
        }
        requireTaken(action.test(room), room);
        accept(order, doing + " " + named(room) + ".");
    }

    private void forget(Order order) {
        Room room = room(order);
        Member player = member(
                room.absentPlayers(), "away from " + named(room), order.words().get(0));
        requireTaken(room.forget(player.player()), room);
        accept(order, "Forgetting " + player.name() + " in " + named(room) + ".");
    }

    private void kick(Order order) {
        Room room = room(order);
        Member member =
                member(room.members(), "in " + named(room), order.words().get(0));
        String message = String.join(" ", order.words().subList(1, order.words().size()));
        requireTaken(room.kick(member, message), room);
        accept(order, "Removing " + member.name() + " from " + named(room) + ".");
    }

    /** A player may be named like another's number, so no form but the key goes before another. */
    private static Member member(List<Member> members, String where, String who) {
        List<Member> found = members.stream()
                .filter(member -> member.fingerprint().equalsIgnoreCase(who))
                .toList();
        if (!found.isEmpty()) {
            return found.get(0);
        }
        found = members.stream()
                .filter(member -> member.name().equals(Texts.name(who).orElse(who))
                        || (member.player() >= 0 && who.equals(String.valueOf(member.player()))))
                .toList();
        if (found.size() != 1) {
            throw new IllegalArgumentException(
                    found.isEmpty()
                            ? "Nobody " + where + " is \"" + who + "\". Put quotes around a name with spaces."
                            : found.size() + " members " + where + " fit \"" + who
                                    + "\". Give the key that status shows.");
        }
        return found.get(0);
    }

    private void help() {
        Table table = new Table();
        for (Verb verb : Verb.values()) {
            table.row(verb.usage(), verb.meaning());
        }
        output.event(Line.of("help")
                .with("commands", Arrays.stream(Verb.values()).map(Verb::usage).toList()));
        output.say(table);
        output.say("Without --room, a command is for the main room. Put double quotes around a name with spaces.");
    }

    private Room room(Order order) {
        String name = order.room().orElse(Room.MAIN);
        return server.room(name)
                .orElseThrow(
                        () -> new IllegalArgumentException("No room \"" + name + "\" is open. status lists them."));
    }

    private void accept(Order order, String message) {
        output.event(Line.of("commandAccepted").with("command", order.verb()).with("message", message), message);
    }

    private static void requireTaken(boolean taken, Room room) {
        if (!taken) {
            throw new IllegalArgumentException(
                    "Nothing was done: " + named(room) + " is closing, or has too many calls waiting.");
        }
    }

    private static boolean hasMatch(Room room) {
        return switch (room.phase()) {
            case WAITING, RUNNING, PAUSED -> true;
            case ENDED, FAILED, CLOSED -> false;
        };
    }

    private static String named(Room room) {
        return "the room \"" + room.name() + "\"";
    }
}
