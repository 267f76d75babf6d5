package dev.tactus.internal.console;

import static dev.tactus.internal.console.ConsoleLine.ALL;
import static dev.tactus.internal.console.ConsoleLine.OVERWRITE;
import static dev.tactus.internal.console.ConsoleLine.ROOM;

import dev.tactus.internal.text.Phrases;
import java.util.Arrays;
import java.util.Set;

/** The console's commands, with what each takes. */
public enum ConsoleCommand {
    STATUS("[--room NAME]", "Shows the rooms, or one room's members.", 0, 0, ROOM),
    SAVE(
            "[FILE] [--room NAME | --all]",
            "Saves to save.file, or to FILE (--overwrite replaces it).",
            0,
            1,
            ROOM,
            ALL,
            OVERWRITE),
    PAUSE("[--room NAME | --all]", "Stops the ticks. Everybody stays connected.", 0, 0, ROOM, ALL),
    RESUME("[--room NAME | --all]", "Lets the ticks go on.", 0, 0, ROOM, ALL),
    START("[FILE] [--room NAME]", "Begins a match now, with FILE as its parameters if one is named.", 0, 1, ROOM),
    END("[--room NAME | --all]", "Ends the match, with an empty result.", 0, 0, ROOM, ALL),
    KICK("WHO [MESSAGE] [--room NAME]", "Removes a member by name, number or key.", 1, Integer.MAX_VALUE, ROOM),
    FORGET("WHO [--room NAME]", "Gives up the seat of a player who is away, and with it their character.", 1, 1, ROOM),
    DRAIN("", "Moves every room to another server of the cluster, and takes no more.", 0, 0),
    RESTART("", "Ends the server, and has its clients wait for it to be started again.", 0, 0),
    STOP("", "Ends the server, as Ctrl-C does.", 0, 0),
    HELP("", "Shows this list.", 0, Integer.MAX_VALUE);

    private final String arguments;
    private final String description;
    private final int minWords;
    private final int maxWords;

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
    private final Set<String> flags;

    ConsoleCommand(String arguments, String description, int minWords, int maxWords, String... flags) {
        this.arguments = arguments;
        this.description = description;
        this.minWords = minWords;
        this.maxWords = maxWords;
        this.flags = Set.of(flags);
    }

    /** The command that a line names. Throws {@link IllegalArgumentException} if it is unknown or wrongly used. */
    public static ConsoleCommand of(ConsoleLine parsed) {
        // The line is not repeated: it may be a password, typed into the wrong window.
        ConsoleCommand command = Arrays.stream(values())
                .filter(each -> Phrases.word(each).equals(parsed.command()))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException("There is no such command. Type help for the list."));
        int words = parsed.words().size();
        if (words < command.minWords
                || words > command.maxWords
                || !command.flags.containsAll(parsed.flags())
                || parsed.flags().containsAll(Set.of(ROOM, ALL))) {
            throw new IllegalArgumentException("Usage: " + command.usage());
        }
        return command;
    }

    public String usage() {
        return (Phrases.word(this) + " " + arguments).strip();
    }

    public String description() {
        return description;
    }
}
