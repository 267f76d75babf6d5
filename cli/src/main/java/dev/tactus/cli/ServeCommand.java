package dev.tactus.cli;

import dev.tactus.cli.match.Host;
import dev.tactus.cli.match.TickTimes;
import dev.tactus.cli.output.Line;
import dev.tactus.cli.output.Output;
import dev.tactus.cli.output.Table;
import dev.tactus.cli.output.Text;
import dev.tactus.config.Settings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Runs a dedicated Arena server.")
final class ServeCommand extends Subcommand {
    private static final Pattern WORD_BREAK = Pattern.compile("-(.)");

    @Option(
            names = "--seconds",
            paramLabel = "S",
            converter = Units.Seconds.class,
            description = "Stops after this long. Default: at Ctrl-C or SIGTERM.")
    private @Nullable Duration seconds;

    @Override
    boolean run(Settings settings, Invocation invocation) {
        Output output = invocation.output();
        Path keyFile = settings.get(Settings.SERVER_KEY_FILE)
                .orElseGet(() -> invocation.home().resolve(".tactus").resolve("server.key"));
        Host host = new Host(invocation.locate(settings).with(Settings.SERVER_KEY_FILE, Optional.of(keyFile)), output);
        try (host) {
            output.say("Its key has the fingerprint " + host.fingerprint() + ".");
            Deadline deadline = new Deadline(seconds, invocation);
            while (!deadline.hasCome()) {
                host.serve(deadline.nextWaitNs());
            }
        } finally {
            summarise(host, output);
        }
        return true;
    }

    private static void summarise(Host host, Output output) {
        TickTimes times = host.times();
        Table table = new Table()
                .row("ticks", times.describe())
                .row("tick lateness", Text.millis(times.latenessMs()))
                .row("fan-out", Text.millis(times.fanOutMs()));
        Map<String, Long> counters = new LinkedHashMap<>();
        host.counts().forEach((counter, count) -> {
            String word = Text.word(counter);
            counters.put(WORD_BREAK.matcher(word).replaceAll(at -> at.group(1).toUpperCase(Locale.ROOT)), count);
            table.row(word.replace('-', ' '), count);
        });
        output.event(Line.of("summary")
                .with("ticks", times.ticks())
                .with("seconds", times.seconds())
                .with("tickLatenessMs", times.latenessMs())
                .with("fanOutMs", times.fanOutMs())
                .with("counters", counters));
        output.say("");
        output.say(table);
    }
}
