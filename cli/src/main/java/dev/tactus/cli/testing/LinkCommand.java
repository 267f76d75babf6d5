package dev.tactus.cli.testing;

import dev.tactus.bench.emulator.EmulatedConditions;
import dev.tactus.bench.emulator.EmulatorTraffic;
import dev.tactus.bench.emulator.LinkEmulator;
import dev.tactus.cli.command.Deadline;
import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.command.SecondsOption;
import dev.tactus.cli.command.Subcommand;
import dev.tactus.cli.command.Units;
import dev.tactus.cli.output.Line;
import dev.tactus.cli.output.Output;
import dev.tactus.cli.output.Table;
import dev.tactus.cli.output.Text;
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
            converter = Units.Port.class,
            description =
                    "Clients connect to this port, on the address of the bind setting. It also uses the next port.")
    private int listen;

    @Option(names = "--to", paramLabel = "HOST:PORT", required = true, description = "The server.")
    private String to = "";

    @Option(
            names = "--rtt",
            paramLabel = "MS",
            converter = Units.Millis.class,
            description = "The round trip that it adds.")
    private Duration rtt = Duration.ZERO;

    @Option(
            names = "--jitter",
            paramLabel = "MS",
            converter = Units.Millis.class,
            description = "Each datagram takes up to this much longer, but overtakes none.")
    private Duration jitter = Duration.ZERO;

    @Option(
            names = "--loss",
            paramLabel = "PERCENT",
            converter = Units.Percent.class,
            description = "Datagrams lost each way.")
    private double loss;

    @Option(
            names = "--reorder",
            paramLabel = "PERCENT",
            converter = Units.Percent.class,
            description = "Datagrams that arrive after later ones.")
    private double reorder;

    @Option(
            names = "--duplicate",
            paramLabel = "PERCENT",
            converter = Units.Percent.class,
            description = "Datagrams that arrive twice.")
    private double duplicate;

    @Option(
            names = "--rate",
            paramLabel = "BITS",
            converter = Units.Rate.class,
            description = "Bits a second each way for each client host, such as 1Mbit. Default: no limit.")
    private long rate;

    @Option(names = "--seed", paramLabel = "N", description = "Picks the faults. Default: 1.")
    private long seed = 1;

    @Mixin
    private SecondsOption seconds;

    @Override
    public boolean run(Settings settings, Invocation invocation) throws InterruptedException {
        EmulatedConditions conditions = new EmulatedConditions(rtt, jitter, loss, reorder, duplicate, rate);
        HostAndPort target = HostAndPort.parse(to);
        String bind = settings.get(Settings.BIND);
        InetSocketAddress local = new InetSocketAddress(bind, listen);
        InetSocketAddress server = new InetSocketAddress(target.host(), target.port());
        Output output = invocation.output();
        EmulatorTraffic traffic;
        try (LinkEmulator relay = LinkEmulator.open(local, server, conditions, seed)) {
            output.event(
                    Line.of("listening").with("port", relay.port()),
                    "Relaying " + Text.address(bind, relay.port()) + " to " + to + ".");
            output.say(describe());
            Deadline deadline = seconds.start(invocation);
            while (!deadline.hasCome()) {
                TimeUnit.NANOSECONDS.sleep(deadline.nextWaitNs());
                relay.check();
                output.progress(describe(relay.traffic()));
            }
            traffic = relay.traffic();
        }
        output.say("");
        output.event(Line.of("summary").withAll(traffic), describe(traffic));
        if (traffic.overloaded() > 0) {
            output.problem(
                    "The relay could not keep up, and lost " + Text.count(traffic.overloaded(), "more datagram") + ".");
        }
        return true;
    }

    private Table describe() {
        return new Table()
                .row("round trip", Text.millis(rtt))
                .row("jitter", Text.millis(jitter))
                .row("loss", Text.brief(loss) + "%")
                .row("reordered", Text.brief(reorder) + "%")
                .row("duplicated", Text.brief(duplicate) + "%")
                .row("rate", Text.rate(rate));
    }

    private static String describe(EmulatorTraffic traffic) {
        return traffic.upDatagrams() + " datagrams up, " + traffic.downDatagrams() + " down, " + traffic.dropped()
                + " dropped";
    }
}
