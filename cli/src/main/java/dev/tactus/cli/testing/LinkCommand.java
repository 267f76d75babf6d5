package dev.tactus.cli.testing;

import dev.tactus.bench.emulator.EmulatedConditions;
import dev.tactus.bench.emulator.EmulatorTraffic;
import dev.tactus.bench.emulator.LinkEmulator;
import dev.tactus.bench.emulator.LossBursts;
import dev.tactus.cli.command.BurstOptions;
import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.command.OptionConverters;
import dev.tactus.cli.command.RunDeadline;
import dev.tactus.cli.command.SecondsOption;
import dev.tactus.cli.command.SettingsSources;
import dev.tactus.cli.command.Subcommand;
import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.JsonEvent;
import dev.tactus.cli.output.Output;
import dev.tactus.cli.output.TextTable;
import dev.tactus.config.Settings;
import dev.tactus.internal.address.HostAndPort;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "link", description = "Puts a bad network between clients and a server.")
public final class LinkCommand extends Subcommand {
    @Option(
            names = "--listen",
            paramLabel = "PORT",
            required = true,
            converter = OptionConverters.Port.class,
            description = "Clients connect to this port, on the address of the bind setting. 0 picks a free one.")
    private int listen;

    @Option(names = "--to", paramLabel = "HOST:PORT", required = true, description = "The server.")
    private String to = "";

    @Option(
            names = "--rtt",
            paramLabel = "MS",
            converter = OptionConverters.Millis.class,
            description = "The round trip that it adds.")
    private Duration rtt = Duration.ZERO;

    @Option(
            names = "--jitter",
            paramLabel = "MS",
            converter = OptionConverters.Millis.class,
            description = "Each datagram takes up to this much longer, but overtakes none.")
    private Duration jitter = Duration.ZERO;

    @Option(
            names = "--loss",
            paramLabel = "PERCENT",
            converter = OptionConverters.Percent.class,
            description = "Datagrams lost each way.")
    private double loss;

    @Mixin
    private BurstOptions bursts;

    @Option(
            names = "--reorder",
            paramLabel = "PERCENT",
            converter = OptionConverters.Percent.class,
            description = "Datagrams that arrive after later ones.")
    private double reorder;

    @Option(
            names = "--duplicate",
            paramLabel = "PERCENT",
            converter = OptionConverters.Percent.class,
            description = "Datagrams that arrive twice.")
    private double duplicate;

    @Option(
            names = "--rate",
            paramLabel = "BITS",
            converter = OptionConverters.Rate.class,
            description = "Bits a second each way for each client host, such as 1Mbit. Default: no limit.")
    private long rate;

    @Option(names = "--seed", paramLabel = "N", description = "Picks the faults. Default: 1.")
    private long seed = 1;

    @Mixin
    private SecondsOption seconds;

    @Override
    public boolean run(Settings settings, Invocation invocation) throws InterruptedException {
        EmulatedConditions conditions = new EmulatedConditions(
                rtt, jitter, loss, reorder, duplicate, rate, bursts.bursts().orElse(LossBursts.NONE));
        HostAndPort target = HostAndPort.parse(to);
        String bind = SettingsSources.bindWithoutRelay(settings);
        InetSocketAddress local = new InetSocketAddress(bind, listen);
        InetSocketAddress server = new InetSocketAddress(target.host(), target.port());
        Output output = invocation.output();
        EmulatorTraffic traffic;
        try (LinkEmulator emulator = LinkEmulator.open(local, server, conditions, seed)) {
            output.event(
                    JsonEvent.of("listening").with("port", emulator.port()),
                    "Forwarding " + Formats.address(bind, emulator.port()) + " to " + to + ".");
            output.say(describe(conditions.bursts()));
            RunDeadline deadline = seconds.start(invocation);
            while (!deadline.isReached()) {
                TimeUnit.NANOSECONDS.sleep(deadline.nextWaitNs());
                emulator.check();
                output.progress(describe(emulator.traffic()));
            }
            traffic = emulator.traffic();
        }
        output.say("");
        output.event(JsonEvent.of("summary").withAll(traffic), describe(traffic));
        if (traffic.overloaded() > 0) {
            output.problem("The link emulator could not keep up, and lost "
                    + Formats.count(traffic.overloaded(), "more datagram") + ".");
        }
        return true;
    }

    private TextTable describe(LossBursts burst) {
        return new TextTable()
                .row("round trip", Formats.millis(rtt))
                .row("jitter", Formats.millis(jitter))
                .row("loss", Formats.brief(loss) + "%")
                .row(
                        "bursts",
                        burst.percent() == 0
                                ? "none"
                                : Formats.brief(burst.percent()) + "% of the time, "
                                        + Formats.millis(burst.meanLength()) + " on average")
                .row("reordered", Formats.brief(reorder) + "%")
                .row("duplicated", Formats.brief(duplicate) + "%")
                .row("rate", Formats.rate(rate));
    }

    private static String describe(EmulatorTraffic traffic) {
        return traffic.upDatagrams() + " datagrams up, " + traffic.downDatagrams() + " down, " + traffic.dropped()
                + " dropped";
    }
}
