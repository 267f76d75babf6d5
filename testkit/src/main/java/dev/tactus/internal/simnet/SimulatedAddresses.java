package dev.tactus.internal.simnet;

import dev.tactus.internal.platform.AddressLookup;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The addresses of the simulated network, which are all IPv4, and the two names that resolve there. */
final class SimulatedAddresses {
    static final InetAddress LOOPBACK = of(127, 1);
    static final InetAddress FIRST_SERVER = of(11, 1);
    static final String FIRST_SERVER_NAME = "simulated";

    private static final Map<String, InetAddress> NAMES =
            Map.of("localhost", LOOPBACK, FIRST_SERVER_NAME, FIRST_SERVER);
    private static final Pattern FORM = Pattern.compile(
            "(?<host>(\\d{1,3})\\.(\\d{1,3})\\.(\\d{1,3})\\.(\\d{1,3})|[\\w.-]+)(?::(?<port>\\d{1,5}))?");

    private SimulatedAddresses() {}

    /** The address with this first byte, and the number in the other three. */
    static InetAddress of(int first, int number) {
        try {
            return InetAddress.getByAddress(
                    new byte[] {(byte) first, (byte) (number >> 16), (byte) (number >> 8), (byte) number});
        } catch (UnknownHostException e) {
            throw new IllegalStateException("Four bytes are an address", e);
        }
    }

    static String format(InetSocketAddress address) {
        return address.getAddress().getHostAddress() + ":" + address.getPort();
    }

    static AddressLookup lookUp(String hostAndPort) {
        Matcher form = FORM.matcher(hostAndPort.strip());
        if (!form.matches()) {
            throw new IllegalArgumentException("\"" + hostAndPort + "\" is no address of the simulated network");
        }
        InetAddress host = form.group(2) == null
                ? NAMES.get(form.group("host"))
                : of(number(form, 2), number(form, 3) << 16 | number(form, 4) << 8 | number(form, 5));
        int port = form.group("port") == null ? ServerNode.PORT : Integer.parseInt(form.group("port"));
        return host == null
                ? new Answer(null, "the name " + form.group("host") + " does not resolve")
                : new Answer(new InetSocketAddress(host, port), "");
    }

    private static int number(Matcher form, int group) {
        return Integer.parseInt(form.group(group));
    }

    private record Answer(@Nullable InetSocketAddress next, String problem) implements AddressLookup {
        @Override
        public void refresh(Runnable onDone) {}
    }
}
