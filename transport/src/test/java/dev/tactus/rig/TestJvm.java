package dev.tactus.rig;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs a class of the tests in a JVM of its own. */
public final class TestJvm {
    public static final String ADD_OPENS = "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED";

    private TestJvm() {}

    /** Starts it with the option that Tactus needs. */
    public static Process start(Class<?> main, Map<String, String> environment, String... arguments)
            throws IOException {
        return start(List.of(), List.of(ADD_OPENS), main, environment, arguments);
    }

    /** Starts it with these options and no other. */
    public static Process start(List<String> options, Class<?> main) throws IOException {
        return start(List.of(), options, main, Map.of());
    }

    /** Starts it through another command, with the option that Tactus needs. */
    public static Process startWith(List<String> launcher, Class<?> main) throws IOException {
        return start(launcher, List.of(ADD_OPENS), main, Map.of());
    }

    private static Process start(
            List<String> launcher,
            List<String> options,
            Class<?> main,
            Map<String, String> environment,
            String... arguments)
            throws IOException {
        List<String> command = new ArrayList<>(launcher);
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        builder.environment().putAll(environment);
        return builder.start();
    }
}
