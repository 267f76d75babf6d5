package dev.tactus.cli.serve;

import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.command.RunDeadline;
import dev.tactus.cli.command.SecondsOption;
import dev.tactus.cli.command.SettingsSources;
import dev.tactus.cli.command.Subcommand;
import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.JsonEvent;
import dev.tactus.cli.output.Output;
import dev.tactus.config.Settings;
import dev.tactus.internal.relayserver.RelayMetric;
import dev.tactus.internal.relayserver.RelayMetrics;
import dev.tactus.internal.relayserver.RelayOptions;
import dev.tactus.internal.relayserver.udp.RelayMonitor;
import dev.tactus.internal.relayserver.udp.RelayServer;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "relay",
        description = "Gives hosts invite codes, and carries their guests' traffic through any NAT.",
        footer = "%nIt listens on the address in the settings bind and port. With relay.secret set, only "
                + "hosts that have the secret get a code. A count can be from 1 to 1000000, and a rate from"
                + " 64kbit to 100Gbit.")
public final class RelayCommand extends Subcommand {
    @Mixin
    private SecondsOption seconds;

    @Mixin
    private MetricsOption metrics;

    @Mixin
    private RelayLimitOptions limits;

    @Override
    @SuppressWarnings("try") // The monitor only has to stay open.
    public boolean run(Settings settings, Invocation invocation) throws InterruptedException {
        RelayOptions options = new RelayOptions(
                limits.limits(), settings.get(Settings.RELAY_SECRET).orElse(""));
        String bind = SettingsSources.bindWithoutRelay(settings);
        Output output = invocation.output();
        RelayServer relay = RelayServer.start(options, bind, settings.get(Settings.PORT));
        try (relay;
                RelayMonitor monitor = metrics.open(relay, options.limits(), output)) {
            output.event(
                    JsonEvent.of("listening").with("port", relay.port()).with("bind", bind),
                    "The relay is listening on " + Formats.address(bind, relay.port()) + " (UDP). "
                            + (options.hostSecret().isEmpty() ? "Anybody may host." : "Hosts need its secret."));
            if (!settings.isSet(Settings.BIND)) {
                output.say("Only this machine can reach it. For others, add --set bind=0.0.0.0.");
            }
            RunDeadline deadline = seconds.start(invocation);
            while (!deadline.isReached() && relay.failure().isEmpty()) {
                TimeUnit.NANOSECONDS.sleep(deadline.nextWaitNs());
                output.progress(Formats.count(relay.metrics().get(RelayMetric.HOSTS), "host") + ", "
                        + Formats.count(relay.metrics().get(RelayMetric.GUESTS), "guest"));
            }
        }
        summarise(relay.metrics(), output);
        relay.failure().ifPresent(cause -> output.problem("The relay has failed: " + cause));
        return relay.failure().isEmpty();
    }

    private static void summarise(RelayMetrics counts, Output output) {
        long bytes = counts.get(RelayMetric.FORWARDED_BYTES);
        long datagrams = counts.get(RelayMetric.FORWARDED_DATAGRAMS);
        long rateDrops = counts.get(RelayMetric.RATE_DROPS);
        long refusals = counts.get(RelayMetric.LIMIT_REFUSALS) + counts.get(RelayMetric.HOST_REFUSALS);
        output.event(
                JsonEvent.of("summary")
                        .with("forwardedBytes", bytes)
                        .with("forwardedDatagrams", datagrams)
                        .with("rateDrops", rateDrops)
                        .with("refusals", refusals),
                "Forwarded " + Formats.count(datagrams, "datagram") + " of " + Formats.count(bytes, "byte")
                        + ". Dropped " + rateDrops + " over a rate limit, and refused "
                        + Formats.count(refusals, "request") + ".");
    }
}
