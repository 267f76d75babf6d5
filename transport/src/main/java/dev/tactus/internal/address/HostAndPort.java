package dev.tactus.internal.address;

import dev.tactus.config.Settings;
import java.net.IDN;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A server's address as a player writes it.
 *
 * @param host a name, or an IP address without brackets
 * @param port the server's UDP port
 */
public record HostAndPort(String host, int port) {
    private static final int MAX_LENGTH = 300;
    private static final int MAX_HOST_LENGTH = 254;
    private static final int MAX_PORT = 65_535;
    private static final String IPV6 = "[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*(?:%[\\w.~-]+)?";
    private static final Pattern FORM = Pattern.compile("(?:\\[(?<ipv6>" + IPV6
            + ")]|(?<name>[\\p{L}\\p{M}\\p{N}._-]+))(?::(?<port>[0-9]{1,9}))?|(?<bare>" + IPV6 + ")");
    private static final String OCTET = "(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])";
    private static final Pattern IPV4 = Pattern.compile(OCTET + "(?:\\." + OCTET + "){3}");

    /**
     * Reads {@code host}, {@code host:port}, {@code [ipv6]:port} or a bare IPv6 address.
     *
     * @throws IllegalArgumentException if the text has none of these forms
     */
    public static HostAndPort parse(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new IllegalArgumentException("A server address has " + MAX_LENGTH + " characters at most");
        }
        Matcher form = FORM.matcher(text.strip());
        if (!form.matches()) {
            throw new IllegalArgumentException("\"" + text.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", "?")
                    + "\" is not a server address: write HOST, HOST:PORT or [IPV6]:PORT");
        }
        String digits = form.group("port");
        int port = digits == null ? Settings.PORT.defaultValue() : Integer.parseInt(digits);
        if (port < 1 || port > MAX_PORT) {
            throw new IllegalArgumentException("A server's port must be from 1 to " + MAX_PORT + ", not " + port);
        }
        String ipv6 = form.group("ipv6") != null ? form.group("ipv6") : form.group("bare");
        String host = ipv6 != null ? ipv6 : form.group("name");
        if (host.length() > MAX_HOST_LENGTH) {
            throw new IllegalArgumentException("A host name has " + MAX_HOST_LENGTH + " characters at most");
        }
        return new HostAndPort(host, port);
    }

    /** Whether {@link #resolve} answers without asking a name server. */
    boolean isLiteral() {
        return isIpv6() || IPV4.matcher(host).matches();
    }

    /** Looks up all addresses of the host. This may block for seconds. */
    public InetAddress[] resolve() throws UnknownHostException {
        try {
            return InetAddress.getAllByName(isIpv6() ? "[" + host + "]" : IDN.toASCII(host));
        } catch (IllegalArgumentException e) {
            throw (UnknownHostException) new UnknownHostException(host).initCause(e);
        }
    }

    @Override
    public String toString() {
        return (isIpv6() ? "[" + host + "]" : host) + ":" + port;
    }

    private boolean isIpv6() {
        return host.indexOf(':') >= 0;
    }
}
