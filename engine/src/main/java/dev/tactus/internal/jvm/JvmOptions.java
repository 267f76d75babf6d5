package dev.tactus.internal.jvm;

import dev.tactus.game.Game;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.agrona.DirectBuffer;

/** Turns the errors that a missing JVM option would cause, from deep inside, into instructions. */
public final class JvmOptions {
    private static final String PACKAGE = "jdk.internal.misc";

    private JvmOptions() {}

    /** Throws unless the JVM has the options. */
    public static void require() {
        // A class literal initialises nothing, so this is safe without them.
        Module agrona = DirectBuffer.class.getModule();
        List<String> missing = new ArrayList<>();
        if (!Object.class.getModule().isExported(PACKAGE, agrona)) {
            missing.add(
                    "--add-opens java.base/" + PACKAGE + "=" + (agrona.isNamed() ? agrona.getName() : "ALL-UNNAMED"));
        }
        Module engine = Game.class.getModule();
        if (engine.isNamed() && !seesHash4j(engine)) {
            missing.add("--add-modules hash4j");
        }
        if (!missing.isEmpty()) {
            throw new IllegalStateException(instructions(missing, !agrona.isNamed() && !engine.isNamed()));
        }
    }

    /** An automatic module brings in the other automatic modules, but none that has a descriptor, as hash4j does. */
    private static boolean seesHash4j(Module engine) {
        try {
            Class.forName("com.dynatrace.hash4j.hashing.Hashing", false, engine.getClassLoader());
            return true;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }

    private static String instructions(List<String> options, boolean onClassPath) {
        String typed = String.join(" ", options);
        String quoted = each(options, "\"", "\"", ", ");
        List<String> lines = new ArrayList<>(List.of(
                "Tactus needs the JVM option" + (options.size() == 1 ? " " : "s ") + typed,
                "  java:              java " + typed + " ...",
                "  Maven tests:       <argLine>" + typed + "</argLine>",
                "  Maven exec:exec:   " + each(options, "<argument>", "</argument>", ""),
                "  Gradle run:        application { applicationDefaultJvmArgs = [" + quoted + "] }",
                "  Gradle tests:      tasks.test { jvmArgs(" + quoted + ") }",
                "  Gradle, in Kotlin: the same, with listOf(...) for [...]"));
        // Neither of these reaches a named module.
        if (onClassPath) {
            lines.add(4, "  Maven exec:java:   " + each(options, "", "", " ") + " in .mvn/jvm.config");
            lines.add("  a jar's manifest:  Add-Opens: java.base/" + PACKAGE);
        }
        return String.join(System.lineSeparator(), lines);
    }

    /** The options as one argument each. */
    private static String each(List<String> options, String before, String after, String between) {
        return options.stream()
                .map(option -> before + option.replace(' ', '=') + after)
                .collect(Collectors.joining(between));
    }
}
