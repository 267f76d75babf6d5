package dev.tactus.cli;

import java.util.ArrayList;
import java.util.List;

/**
 * The arguments that {@code tactus.cmd} was given. On Windows, Java's own launcher turns each character outside the
 * system's code page into a question mark. Variables arrive whole, so the script passes its command line in one.
 */
final class WindowsArguments {
    private WindowsArguments() {}

    /** The script's arguments if it started this JVM, and otherwise the given ones. */
    static String[] orElse(String[] given) {
        String variable = System.getProperty("tactus.arguments");
        return variable == null
                ? given
                : split(System.getenv().getOrDefault(variable, "")).toArray(String[]::new);
    }

    /** Splits a command line by the rules of Microsoft's C runtime, which Java has no call for. */
    static List<String> split(String line) {
        List<String> arguments = new ArrayList<>();
        StringBuilder argument = new StringBuilder();
        boolean hasBegun = false;
        boolean isQuoted = false;
        int backslashes = 0;
        for (int i = 0; i < line.length(); i++) {
            char next = line.charAt(i);
            if (!isQuoted && (next == ' ' || next == '\t')) {
                if (hasBegun) {
                    arguments.add(argument.toString());
                }
                argument.setLength(0);
                hasBegun = false;
            } else if (next == '"') {
                // Before a quote, each pair of backslashes stands for one, and an odd one makes the quote plain.
                argument.setLength(argument.length() - (backslashes + 1) / 2);
                if (backslashes % 2 == 1) {
                    argument.append('"');
                } else if (isQuoted && line.startsWith("\"\"", i)) {
                    argument.append(line.charAt(++i));
                } else {
                    isQuoted = !isQuoted;
                }
                hasBegun = true;
            } else {
                argument.append(next);
                hasBegun = true;
            }
            backslashes = next == '\\' ? backslashes + 1 : 0;
        }
        if (hasBegun) {
            arguments.add(argument.toString());
        }
        return arguments;
    }
}
