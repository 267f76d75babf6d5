package dev.tactus.cli.browse;

import dev.tactus.ServerBrowser;
import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.command.OptionConverters;
import dev.tactus.cli.command.RunDeadline;
import dev.tactus.cli.command.Subcommand;
import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.Output;
import dev.tactus.config.Settings;
import dev.tactus.match.ServerInfo;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "discover", description = "Lists the servers on this machine's networks.")
public final class DiscoverCommand extends Subcommand {
    @Option(
            names = "--seconds",
            paramLabel = "S",
            converter = OptionConverters.Seconds.class,
            description = "How long to search. The exit status is 0 even if it finds none. Default: 2.")
    private Duration seconds = Duration.ofSeconds(2);

    @Override
    public boolean run(Settings settings, Invocation invocation) throws InterruptedException {
        Output output = invocation.output();
        List<ServerInfo> servers;
        try (ServerBrowser browser = ServerBrowser.searchLan()) {
            RunDeadline deadline = new RunDeadline(seconds, invocation);
            while (!deadline.isReached()) {
                output.progress("Searching, " + Formats.count(browser.servers().size(), "server") + " so far");
                TimeUnit.NANOSECONDS.sleep(deadline.nextWaitNs());
            }
            servers = browser.servers();
        }
        servers.forEach(server -> output.event(ServerEvents.event(server)));
        if (servers.isEmpty()) {
            output.say(
                    "No server answered. One can be found only if its bind is not loopback, as with --set bind=0.0.0.0.");
        } else {
            output.say(ServerEvents.table(servers));
        }
        return true;
    }
}
