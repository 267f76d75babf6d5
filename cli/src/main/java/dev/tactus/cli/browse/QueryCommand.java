package dev.tactus.cli.browse;

import dev.tactus.ServerBrowser;
import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.command.OptionConverters;
import dev.tactus.cli.command.Subcommand;
import dev.tactus.config.Settings;
import dev.tactus.match.ServerInfo;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "query", description = "Asks a server for its name, game and players, without joining.")
public final class QueryCommand extends Subcommand {
    @Parameters(paramLabel = "HOST:PORT", description = "The server. Put an IPv6 address in brackets.")
    private String address = "";

    @Option(
            names = "--seconds",
            paramLabel = "S",
            converter = OptionConverters.Seconds.class,
            description = "How long to wait for an answer. The exit status is 1 if none comes. Default: 3.")
    private Duration seconds = Duration.ofSeconds(3);

    @Override
    public boolean run(Settings settings, Invocation invocation) throws InterruptedException {
        CompletableFuture<ServerInfo> answer =
                ServerBrowser.query(address, seconds).toCompletableFuture();
        while (!answer.isDone()) {
            if (invocation.isStopped()) {
                invocation.output().problem("Stopped before the server had answered.");
                return false;
            }
            TimeUnit.NANOSECONDS.sleep(STEP_NS);
        }
        try {
            ServerInfo server = answer.join();
            invocation.output().event(ServerEvents.event(server));
            invocation.output().say(ServerEvents.table(List.of(server)));
            return true;
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
