package dev.tactus.internal.console;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One line of the console, split into a command, options and arguments.
 *
 * @param room the value of {@code --room}
 * @param flags the other options, and {@code --room} itself
 * @param words the arguments after the command
 */
public record ConsoleLine(String command, Optional<String> room, Set<String> flags, List<String> words) {
    static final String ROOM = "--room";
    public static final String ALL = "--all";
    public static final String OVERWRITE = "--overwrite";

    /** A backslash is no escape, since paths have them. Inside quotes a quote is doubled. */
    private static final Pattern WORD = Pattern.compile("\\G\\s*(?:\"((?:[^\"]++|\"\")*+)\"(?!\\S)|([^\"\\s]\\S*))");

    private record Word(String text, boolean isQuoted) {}

    /** Reads a line that is not blank, or throws {@link IllegalArgumentException} with a message for the operator. */
    public static ConsoleLine parse(String line) {
        if (line.length() > ConsoleLineReader.MAX_CHARS) {
            throw new IllegalArgumentException(
                    "A line can have " + ConsoleLineReader.MAX_CHARS + " characters at most.");
        }
        Iterator<Word> given = split(line.strip()).iterator();
        String command = given.next().text().toLowerCase(Locale.ROOT);
        Optional<String> room = Optional.empty();
        Set<String> flags = new HashSet<>();
        List<String> words = new ArrayList<>();
        while (given.hasNext()) {
            Word word = given.next();
            if (word.isQuoted() || !word.text().startsWith("--")) {
                words.add(word.text());
            } else if (!flags.add(word.text())) {
                throw new IllegalArgumentException(word.text() + " is given twice.");
            } else if (word.text().equals(ROOM)) {
                if (!given.hasNext()) {
                    throw new IllegalArgumentException("--room needs the name of a room.");
                }
                room = Optional.of(given.next().text());
            }
        }
        return new ConsoleLine(command, room, flags, words);
    }

    private static List<Word> split(String line) {
        List<Word> words = new ArrayList<>();
        Matcher word = WORD.matcher(line);
        int end = 0;
        while (word.find()) {
            boolean isQuoted = word.group(1) != null;
            words.add(new Word(isQuoted ? word.group(1).replace("\"\"", "\"") : word.group(2), isQuoted));
            end = word.end();
        }
        if (end < line.length()) {
            throw new IllegalArgumentException("Close each quote, and put a space after it.");
        }
        return words;
    }
}
