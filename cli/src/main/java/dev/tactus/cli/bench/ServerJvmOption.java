package dev.tactus.cli.bench;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Options for the JVM in which a benchmark runs its server. */
final class ServerJvmOption {
    @Option(
            names = "--server-jvm",
            paramLabel = "OPTION",
            description = "An option for the server's JVM, as in --server-jvm=-XX:+UseZGC. Repeatable.")
    private @Nullable List<String> options;

    List<String> options() {
        return Objects.requireNonNullElse(options, List.of());
    }
}
