package dev.tactus.cli.bench;

import static java.util.Objects.requireNonNullElse;

import dev.tactus.bench.latency.LatencyBench;
import dev.tactus.bench.latency.LatencyBench.Options;
import dev.tactus.bench.latency.LatencyBench.Row;
import dev.tactus.bench.latency.LatencyBench.Selection;
import dev.tactus.bench.latency.LatencyServer;
import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.command.OptionConverters;
import dev.tactus.cli.command.SettingsSources;
import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.JsonEvent;
import dev.tactus.cli.output.Output;
import dev.tactus.cli.output.TextTable;
import dev.tactus.config.Settings;
import dev.tactus.internal.address.HostAndPort;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "latency", description = "Input latency, beside minimal servers on KryoNet, TCP and bare UDP.")
final class BenchLatency extends BenchmarkSubcommand<Row> {
    @Option(
            names = "--players",
            paramLabel = "N",
            converter = OptionConverters.Count.class,
            description = "Players in the match. Default: 1, or 2 with --fps.")
    private @Nullable Integer players;

    @Option(
            names = "--seconds",
            paramLabel = "S",
            converter = OptionConverters.Seconds.class,
            description = "Measured time for each row. Default: 20, or 2 with --quick.")
    private @Nullable Duration seconds;

    @Option(
            names = "--warm-up",
            paramLabel = "S",
            converter = OptionConverters.Seconds.class,
            description = "Time before each row, and four times as long before a contender's first.")
    private @Nullable Duration warmUp;

    @Option(
            names = "--contenders",
            paramLabel = "NAME",
            split = ",",
            description = "Which to run, such as kryonet,tactus:sleep:inline. Default: udp,tactus,kryonet,tcp.")
    private @Nullable List<String> contenders;

    @Mixin
    private FpsOption fps;

    @Mixin
    private LinkEmulatorOptions link;

    @Option(
            names = "--connect",
            paramLabel = "HOST:PORT",
            description = "Measures against the servers of another host, which runs --listen.")
    private @Nullable String connect;

    @Option(
            names = "--listen",
            paramLabel = "PORT",
            converter = OptionConverters.Port.class,
            description = "Serves --connect on this port and the next, at the address in `bind`, until Ctrl-C.")
    private @Nullable Integer listen;

    @Override
    public boolean run(Settings settings, Invocation invocation) {
        if (listen == null) {
            return super.run(settings, invocation);
        }
        if (Stream.of(players, seconds, warmUp, contenders, connect).anyMatch(Objects::nonNull)
                || !link.conditions().isDirect()
                || fps.isSet()
                || hasOptions()) {
            throw new IllegalArgumentException("--listen only serves. Give the other options where you --connect.");
        }
        Output output = invocation.output();
        String bind = SettingsSources.bindWithoutRelay(settings);
        try (LatencyServer server = LatencyServer.open(new InetSocketAddress(bind, listen))) {
            output.event(
                    JsonEvent.of("listening").with("port", server.port()),
                    "Serving `tactus bench latency --connect` on " + Formats.address(bind, server.port()) + ".");
            server.serve(
                    invocation::isStopped,
                    what -> output.event(JsonEvent.of("request").with("what", what), what));
        }
        return true;
    }

    @Override
    Plan<Row> plan(Settings settings, Invocation invocation) {
        Options usual = quick ? Options.quick() : Options.full();
        if (fps.isSet()) {
            usual = Options.withFrames(fps.value(), quick);
        }
        Options options = new Options(
                tickRate(settings, usual.tickRate()),
                requireNonNullElse(players, usual.players()),
                requireNonNullElse(warmUp, usual.warmUp()),
                requireNonNullElse(seconds, usual.duration()),
                settings.get(Settings.SEED).orElse(usual.seed()),
                fps.value());
        Selection selection = new Selection(
                requireNonNullElse(contenders, LatencyBench.USUAL),
                link.conditions(),
                Optional.ofNullable(connect).map(BenchLatency::resolve));
        String where = connect == null
                ? LinkEmulatorOptions.describe(selection.link())
                : "against " + connect + ", so overhead includes the network's round trip";
        return new Plan<>(
                Formats.count(options.players(), "player") + ", " + options.tickRate() + " ticks a second"
                        + fps.suffix() + ", " + where + ". Times are in "
                        + (fps.isSet() ? "milliseconds." : "microseconds."),
                progress -> LatencyBench.run(options, selection, progress));
    }

    /**
     * The other contenders cannot recover lost datagrams. On a link other than loopback, that does not fail the
     * command.
     */
    @Override
    boolean fails(Row row) {
        boolean onLoopback = connect == null && link.conditions().isDirect();
        return !row.valid() && (onLoopback || row.contender().equals("tactus"));
    }

    private static InetSocketAddress resolve(String hostAndPort) {
        HostAndPort server = HostAndPort.parse(hostAndPort);
        InetSocketAddress address = new InetSocketAddress(server.host(), server.port());
        if (address.isUnresolved()) {
            throw new IllegalArgumentException("Cannot find the host " + server.host() + ".");
        }
        return address;
    }

    @Override
    TextTable table(List<Row> rows) {
        return fps.isSet() ? LatencyReport.tableWithFrames(rows) : LatencyReport.table(rows);
    }

    @Override
    List<String> conclude(List<Row> rows, Output output) {
        return LatencyReport.explain(rows);
    }
}
