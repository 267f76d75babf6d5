package dev.tactus.cli.serve;

import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.JsonEvent;
import dev.tactus.cli.output.Output;
import dev.tactus.hosting.ServerMonitor;
import dev.tactus.internal.relayserver.RelayLimits;
import dev.tactus.internal.relayserver.udp.RelayMonitor;
import dev.tactus.internal.relayserver.udp.RelayServer;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The {@code --metrics} option. Its address is independent of {@code bind}, which is usually public. */
final class MetricsOption {
    @Option(
            names = "--metrics",
            paramLabel = "[HOST:]PORT",
            converter = Address.class,
            description = "Serves /metrics and /health over HTTP, on 127.0.0.1 unless a host is given.")
    private @Nullable InetSocketAddress address;

    /** A monitor, which listens if the option is given. */
    ServerMonitor open(Output output) {
        if (address == null) {
            return ServerMonitor.create();
        }
        limitConnections();
        ServerMonitor monitor = ServerMonitor.listen(address.getHostString(), address.getPort());
        monitor.addCounter(
                "tactus_log_lines_dropped", "Lines of output that nobody read in time.", output::droppedLines);
        return monitor;
    }

    /** A relay's monitor, which has said where it listens, or null if the option is not given. */
    @Nullable
    RelayMonitor open(RelayServer relay, RelayLimits limits, Output output) {
        if (address == null) {
            return null;
        }
        limitConnections();
        RelayMonitor monitor = new RelayMonitor(relay, limits, address);
        announce(monitor::port, output);
        return monitor;
    }

    /** Says where a monitor listens, if it does. */
    void announce(ServerMonitor monitor, Output output) {
        announce(monitor::port, output);
    }

    /** The JDK takes these limits only from properties of the whole process, so the library leaves them alone. */
    private static void limitConnections() {
        Map.of("jdk.httpserver.maxConnections", "32", "sun.net.httpserver.maxReqTime", "5")
                .forEach(System.getProperties()::putIfAbsent);
    }

    private void announce(IntSupplier port, Output output) {
        if (address != null) {
            String url = "http://" + Formats.address(address.getHostString(), port.getAsInt());
            output.event(
                    JsonEvent.of("metrics").with("port", port.getAsInt()).with("bind", address.getHostString()),
                    "Metrics are at " + url + "/metrics, and health at " + url + "/health.");
        }
    }

    static final class Address implements ITypeConverter<InetSocketAddress> {
        private static final Pattern FORM =
                Pattern.compile("(?:(?:\\[(?<ipv6>[\\w:.%]{2,64})]|(?<name>[\\w.-]{1,254})):)?(?<port>[0-9]{1,5})");

        @Override
        public InetSocketAddress convert(String text) {
            Matcher form = FORM.matcher(text.strip());
            if (!form.matches() || Integer.parseInt(form.group("port")) > 65_535) {
                throw new TypeConversionException("it takes PORT, HOST:PORT or [IPV6]:PORT, with a port up to 65535");
            }
            String host = form.group("ipv6") != null ? form.group("ipv6") : form.group("name");
            return InetSocketAddress.createUnresolved(
                    host == null ? "127.0.0.1" : host, Integer.parseInt(form.group("port")));
        }
    }
}
