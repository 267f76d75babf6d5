package dev.tactus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A small internet of Linux network namespaces, with real NATs. It reaches nothing outside. Each network is a bridge in one
 * namespace, into which the machines and routers are plugged. Register it as an extension: without root, {@code ip} and
 * {@code nft} it skips each test, and says why.
 */
final class NamespaceNetwork implements BeforeEachCallback, AfterEachCallback {
    /** How a router picks public ports. */
    enum Nat {
        HOME("masquerade"),
        RANDOM_PORT("masquerade fully-random");

        private final String rule;

        Nat(String rule) {
            this.rule = rule;
        }
    }

    /** One network. A router, if there is one, has the address that ends in 1. */
    record Lan(String bridge, String prefix, boolean hasRouter) {}

    static final Lan INTERNET = new Lan("internet", "198.18.0.", false);

    private final String bridges = "tactus-" + UUID.randomUUID();
    private final List<String> namespaces = new ArrayList<>();
    private int lastNumber = 1;

    @Override
    public void beforeEach(ExtensionContext context) {
        try {
            add(bridges);
            run(bridges, "nft list ruleset");
            addBridge(INTERNET);
        } catch (UncheckedIOException e) {
            String why = "Skipped: a test in network namespaces needs root, ip and nft. " + e.getMessage();
            System.err.println(why);
            abort(why);
        }
    }

    @Override
    public void afterEach(ExtensionContext context) {
        namespaces.forEach(name -> execute(List.of("ip", "netns", "delete", name)));
    }

    /** Adds a router on the internet, and returns the network behind it. */
    Lan router(Nat nat) {
        Machine router = machine(INTERNET);
        Lan lan = new Lan("lan" + router.number, "192.168." + router.number + ".", true);
        addBridge(lan);
        plug(router.name, "inside", "inside" + router.number, lan);
        // Without the last rule, a probe that comes before the hole is punched would take the port that the hole needs.
        run(router.name, """
                ip address add %s1/24 dev inside
                echo 1 > /proc/sys/net/ipv4/ip_forward
                nft 'add chain ip t out { type nat hook postrouting priority 100; }'
                nft add rule ip t out oifname wire meta l4proto udp %s
                nft add rule ip t in iifname wire ct state new drop
                """.formatted(lan.prefix(), nat.rule));
        return lan;
    }

    /** Adds a machine to a network. */
    Machine machine(Lan lan) {
        return new Machine(lan);
    }

    private void add(String namespace) {
        execute(List.of("ip", "netns", "add", namespace));
        namespaces.add(namespace);
    }

    private void addBridge(Lan lan) {
        run(bridges, "ip link add " + lan.bridge() + " up type bridge");
    }

    private void plug(String namespace, String device, String port, Lan lan) {
        run(
                bridges,
                "ip link add " + port + " up master " + lan.bridge() + " type veth peer name " + device + " netns "
                        + namespace);
        run(namespace, "ip link set " + device + " up");
    }

    private static void run(String namespace, String script) {
        execute(List.of("ip", "netns", "exec", namespace, "sh", "-ec", script));
    }

    private static void execute(List<String> words) {
        try {
            Process process =
                    new ProcessBuilder(words).redirectErrorStream(true).start();
            byte[] output = process.getInputStream().readAllBytes();
            if (process.onExit().join().exitValue() != 0) {
                throw new IOException(words + " failed: " + new String(output, UTF_8));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A namespace with loopback and one interface. */
    final class Machine {
        private final int number = ++lastNumber;
        private final String name = bridges + "-" + number;
        private Lan lan;

        private Machine(Lan lan) {
            this.lan = lan;
            add(name);
            plug(name, "wire", "wire" + number, lan);
            run(name, """
                    ip link set lo up
                    nft add table ip t
                    nft 'add chain ip t in { type filter hook input priority 0; }'
                    nft 'add set ip t cut { type ipv4_addr; }'
                    nft add rule ip t in ip saddr @cut drop
                    """);
            moveTo(lan);
        }

        /** The words that start a command on this machine. */
        List<String> launcher() {
            return List.of("ip", "netns", "exec", name);
        }

        /** Its own IP address. */
        String address() {
            return lan.prefix() + number;
        }

        /** Plugs it into another network, where it has another address. Its sockets stay open. */
        void moveTo(Lan other) {
            lan = other;
            run(bridges, "ip link set wire" + number + " master " + lan.bridge());
            run(name, "ip -4 address flush dev wire; ip address add " + address() + "/24 dev wire");
            if (lan.hasRouter()) {
                run(name, "ip route add default via " + lan.prefix() + 1);
            }
        }

        /** Drops every packet between this machine and another on its network, or ends that. */
        void setCut(Machine other, boolean cut) {
            String verb = cut ? "add" : "delete";
            run(name, "nft '" + verb + " element ip t cut { " + other.address() + " }'");
            run(other.name, "nft '" + verb + " element ip t cut { " + address() + " }'");
        }
    }
}
