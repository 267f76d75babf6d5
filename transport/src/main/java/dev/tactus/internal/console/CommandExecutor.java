package dev.tactus.internal.console;

import dev.tactus.internal.file.Disk;
import dev.tactus.internal.file.FileSummary;
import dev.tactus.internal.text.Columns;
import dev.tactus.internal.text.Phrases;
import dev.tactus.internal.wire.Texts;
import dev.tactus.match.ClusterServer;
import dev.tactus.match.Member;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/**
 * Carries out an operator's commands. An answer only says that the room has accepted the command, and the server's
 * listener hears when it has taken effect.
 */
final class CommandExecutor {
    private final Server<?> server;
    private final ConsoleListener answers;

    CommandExecutor(Server<?> server, ConsoleListener answers) {
        this.server = server;
        this.answers = answers;
    }

    /** Carries out a line that is not blank, and answers it. */
    void execute(String line) {
        try {
            execute(ConsoleLine.parse(line));
        } catch (IllegalArgumentException e) {
            answers.onRejected(String.valueOf(e.getMessage()));
        }
    }

    private void execute(ConsoleLine parsed) {
        switch (ConsoleCommand.of(parsed)) {
            case STATUS -> {
                List<Room> rooms = parsed.room().isPresent() ? List.of(room(parsed)) : server.rooms();
                answers.onStatus(rooms, StatusTables.of(rooms));
            }
            case SAVE -> save(parsed);
            case PAUSE -> call(parsed, "Pausing", Room::pause);
            case RESUME -> call(parsed, "Resuming", Room::resume);
            case START -> start(parsed);
            case END -> call(parsed, "Ending the match in", room -> room.end(new byte[0]));
            case KICK -> kick(parsed);
            case FORGET -> forget(parsed);
            case DRAIN -> drain(parsed);
            case RESTART -> {
                accept(parsed, "Closing for a restart.");
                answers.onRestart(server);
            }
            case STOP -> {
                accept(parsed, "Stopping.");
                answers.onStop();
            }
            case HELP -> help();
        }
    }

    private void drain(ConsoleLine parsed) {
        if (!(server instanceof ClusterServer<?> member)) {
            throw new IllegalArgumentException(
                    "This server is in no cluster, so its rooms have nowhere to go. restart has its clients wait.");
        }
        accept(parsed, "Moving " + Phrases.count(server.rooms().size(), "room") + " away. status shows what is left.");
        member.drain();
    }

    private void save(ConsoleLine parsed) {
        if (parsed.words().isEmpty()) {
            call(parsed, "Saving", CommandExecutor::saveToOwnFile);
            return;
        }
        if (parsed.flags().contains(ConsoleLine.ALL)) {
            throw new IllegalArgumentException("One file holds one room, so FILE does not go with --all.");
        }
        Path file = answers.locate(Path.of(parsed.words().get(0)));
        if (Files.isDirectory(file)) {
            throw new IllegalArgumentException(file + " is a directory.");
        }
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !parsed.flags().contains(ConsoleLine.OVERWRITE)) {
            throw new IllegalArgumentException(file + " exists. Add --overwrite to replace it.");
        }
        call(parsed, "Saving", room -> {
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
            if (Files.isRegularFile(file) && FileSummary.kindOf(file).isEmpty()) {
                Files.write(file, new byte[0]);
            }
        } catch (IOException e) {
            throw new IllegalArgumentException(Disk.failure("replace", file, e).getMessage(), e);
        }
    }

    /** Applies an action to one room, or with {@code --all} to every room whose match is not over. */
    private void call(ConsoleLine parsed, String doing, Predicate<Room> action) {
        if (parsed.flags().contains(ConsoleLine.ALL)) {
            long taken = server.rooms().stream()
                    .filter(CommandExecutor::hasMatch)
                    .filter(action)
                    .count();
            accept(parsed, doing + " " + Phrases.count(taken, "room") + ".");
            return;
        }
        Room room = room(parsed);
        if (!hasMatch(room)) {
            throw new IllegalArgumentException(
                    "The match in " + named(room) + " has " + Phrases.word(room.phase()) + ".");
        }
        requireTaken(action.test(room), room);
        accept(parsed, doing + " " + named(room) + ".");
    }

    private void start(ConsoleLine parsed) {
        Room room = room(parsed);
        if (room.phase() == Room.Phase.RUNNING || room.phase() == Room.Phase.PAUSED) {
            throw new IllegalArgumentException("The match in " + named(room) + " has begun already. End it first.");
        }
        if (!parsed.words().isEmpty()) {
            Path file = answers.locate(Path.of(parsed.words().get(0)));
            byte[] parameters = ParameterFile.read(file);
            room.checkParameters(parameters);
            requireTaken(room.start(parameters), room);
        }
        requireTaken(room.begin(), room);
        accept(parsed, "Starting a match in " + named(room) + ".");
    }

    private void forget(ConsoleLine parsed) {
        Room room = room(parsed);
        Member player = member(
                room.absentPlayers(), "away from " + named(room), parsed.words().get(0));
        requireTaken(room.forget(player.player()), room);
        accept(parsed, "Forgetting " + player.name() + " in " + named(room) + ".");
    }

    private void kick(ConsoleLine parsed) {
        Room room = room(parsed);
        Member member =
                member(room.members(), "in " + named(room), parsed.words().get(0));
        String message =
                String.join(" ", parsed.words().subList(1, parsed.words().size()));
        requireTaken(room.kick(member, message), room);
        accept(parsed, "Removing " + member.name() + " from " + named(room) + ".");
    }

    /** Finds a member by key, name or number. A key always wins. A name that is also another's number is ambiguous. */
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
        List<List<String>> rows = Arrays.stream(ConsoleCommand.values())
                .map(command -> List.of(command.usage(), command.description()))
                .toList();
        List<String> lines = new ArrayList<>(Columns.align(rows, 0));
        lines.add("Without --room, a command is for the main room. Put double quotes around a name with spaces.");
        answers.onHelp(rows.stream().map(row -> row.get(0)).toList(), List.copyOf(lines));
    }

    private Room room(ConsoleLine parsed) {
        String name = parsed.room().orElse(Room.MAIN);
        return server.room(name)
                .orElseThrow(
                        () -> new IllegalArgumentException("No room \"" + name + "\" is open. status lists them."));
    }

    private void accept(ConsoleLine parsed, String message) {
        answers.onAccepted(parsed.command(), message);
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
