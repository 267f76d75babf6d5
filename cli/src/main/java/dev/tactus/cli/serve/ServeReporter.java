package dev.tactus.cli.serve;

import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.JsonEvent;
import dev.tactus.cli.output.Output;
import dev.tactus.internal.console.ConsoleListener;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import java.nio.file.Path;
import java.util.List;

/** Prints the console's answers and the edits of the settings file, for people or as JSON. */
final class ServeReporter {
    private ServeReporter() {}

    static void onTickRate(Output output, Path file, int tickRate) {
        output.event(
                JsonEvent.of("configChanged").with("file", file.toString()).with("tickRate", tickRate),
                file + " now asks for " + Formats.count(tickRate, "tick") + " a second.");
    }

    static void onEditRejected(Output output, String reason) {
        output.event(JsonEvent.of("configRejected").with("reason", reason), reason);
    }

    static ConsoleListener ofConsole(Invocation invocation, Runnable beforeRestart) {
        Output output = invocation.output();
        return new ConsoleListener() {
            @Override
            public void onLine(String line) {
                output.say(line);
            }

            @Override
            public void onStop() {
                invocation.stop();
            }

            @Override
            public void onRestart(Server<?> server) {
                beforeRestart.run();
                invocation.stop();
            }

            @Override
            public void onAccepted(String command, String message) {
                output.event(
                        JsonEvent.of("commandAccepted").with("command", command).with("message", message), message);
            }

            @Override
            public void onRejected(String reason) {
                output.event(JsonEvent.of("commandRejected").with("reason", reason), reason);
            }

            @Override
            public void onStatus(List<Room> rooms, List<String> lines) {
                output.event(StatusEvent.of(rooms), lines);
            }

            @Override
            public void onHelp(List<String> usages, List<String> lines) {
                output.event(JsonEvent.of("help").with("commands", usages), lines);
            }

            @Override
            public Path locate(Path typed) {
                return invocation.resolve(typed);
            }
        };
    }
}
