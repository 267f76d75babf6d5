package dev.tactus.cli.serve.console;

import static dev.tactus.cli.serve.console.Order.ALL;
import static dev.tactus.cli.serve.console.Order.OVERWRITE;
import static dev.tactus.cli.serve.console.Order.ROOM;

import dev.tactus.cli.output.Text;
import java.util.Arrays;
import java.util.Set;

/** The console's commands, with what each takes. */
enum Verb {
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
    KICK("WHO [MESSAGE] [--room NAME]", "Removes a member by name, number or key.", 1, Integer.MAX_VALUE, ROOM),
    FORGET("WHO [--room NAME]", "Gives up the seat of a player who is away, and with it their character.", 1, 1, ROOM),
    STOP("", "Ends the server, as Ctrl-C does.", 0, 0),
    HELP("", "Shows this list.", 0, Integer.MAX_VALUE);

    private final String arguments;
    private final String meaning;
    private final int minWords;
    private final int maxWords;

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
    private final Set<String> flags;

    Verb(String arguments, String meaning, int minWords, int maxWords, String... flags) {
        this.arguments = arguments;
        this.meaning = meaning;
        this.minWords = minWords;
        this.maxWords = maxWords;
        this.flags = Set.of(flags);
    }

    /** The command that an order names, if its arguments fit. Otherwise {@link IllegalArgumentException} says why not. */
    static Verb of(Order order) {
        // The line is not repeated: it may be a password, typed into the wrong window.
        Verb verb = Arrays.stream(values())
                .filter(each -> Text.word(each).equals(order.verb()))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException("There is no such command. Type help for the list."));
        int words = order.words().size();
        if (words < verb.minWords
                || words > verb.maxWords
                || !verb.flags.containsAll(order.flags())
                || order.flags().containsAll(Set.of(ROOM, ALL))) {
            throw new IllegalArgumentException("Usage: " + verb.usage());
        }
        return verb;
    }

    String usage() {
        return (Text.word(this) + " " + arguments).strip();
    }

    String meaning() {
        return meaning;
    }
}
