package dev.tactus;

import static dev.tactus.rig.LoopbackMatch.SETTINGS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.ServerOptions;
import dev.tactus.rig.Await;
import dev.tactus.rig.CommandDigestGame;
import dev.tactus.rig.NetworkNamespace;
import dev.tactus.rig.TestJvm;
import dev.tactus.rig.TestResources;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A host and a player's machine, each in a network namespace of its own. The player's has a stateful firewall. */
class SeveralAddressesTest {
    @RegisterExtension
    final TestResources resources = new TestResources();

    private NetworkNamespace host;
    private NetworkNamespace laptop;

    @Test
    void aWildcardServerAnswersFromEachAddressEvenOneAddedLater() throws Exception {
        connectMachines();
        host.run("ip address add 192.0.2.2/24 dev wire");
        host.run("ip address add 2001:db8::1/64 dev wire nodad");
        host.run("ip address add 2001:db8::2/64 dev wire nodad");
        laptop.run("ip address add 2001:db8::10/64 dev wire nodad");
        assertThat(ask(start(host), "host ::")).isEqualTo("listening");
        Process player = start(laptop);
        host.run("ip address add 192.0.2.3/24 dev wire");

        for (String address : new String[] {"192.0.2.1", "192.0.2.2", "2001:db8::1", "2001:db8::2", "192.0.2.3"}) {
            assertThat(ask(player, "join " + address)).as(address).isEqualTo("0 reconnections");
        }
    }

    @Test
    void aPlayerChangesInterfaceWithoutAReconnection() throws Exception {
        connectMachines();
        host.connect(laptop, "radio", "198.51.100.1/24", "198.51.100.10/24");
        assertThat(ask(start(host), "host 0.0.0.0")).isEqualTo("listening");
        Process player = start(laptop);
        assertThat(ask(player, "join 192.0.2.1")).isEqualTo("0 reconnections");

        laptop.run("ip link set wire down");
        laptop.run("ip route add default via 198.51.100.1");

        assertThat(ask(player, "play")).isEqualTo("0 reconnections");
    }

    private void connectMachines() throws Exception {
        host = resources.own(NetworkNamespace.createOrSkip());
        laptop = resources.own(NetworkNamespace.createOrSkip());
        host.connect(laptop, "wire", "192.0.2.1/24", "192.0.2.10/24");
        laptop.run("nft add table inet firewall");
        laptop.run("nft add chain inet firewall in { type filter hook input priority 0 ; }");
        laptop.run("nft add rule inet firewall in meta l4proto udp ct state != established drop");
    }

    private Process start(NetworkNamespace machine) throws IOException {
        Process process = TestJvm.startWith(machine.launcher(), Machine.class);
        resources.own(() -> {
            process.getOutputStream().close();
            if (!process.waitFor(20, TimeUnit.SECONDS)) {
                process.destroyForcibly();
            }
        });
        return process;
    }

    private static String ask(Process process, String order) throws IOException {
        process.outputWriter(UTF_8).append(order).append('\n').flush();
        StringBuilder other = new StringBuilder();
        BufferedReader output = process.inputReader(UTF_8);
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            if (line.startsWith("> ")) {
                return line.substring(2);
            }
            other.append(line).append('\n');
        }
        return other.toString();
    }

    /** Hosts or plays as its standard input says, answers each order with a line, and ends with that input. */
    static final class Machine {
        private Machine() {}

        public static void main(String[] arguments) throws IOException {
            Settings settings = SETTINGS.with(Settings.PORT, Settings.PORT.defaultValue())
                    .with(Settings.TIMEOUT_RECONNECT, Duration.ofSeconds(8));
            BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
            Client<CommandDigestGame> client = null;
            for (String line = orders.readLine(); line != null; line = orders.readLine()) {
                String[] order = line.split(" ", 2);
                if (order[0].equals("host")) {
                    Tactus.host(CommandDigestGame.GAME, ServerOptions.of(settings.with(Settings.BIND, order[1])));
                    System.out.println("> listening");
                    continue;
                }
                if (order[0].equals("join")) {
                    client = Tactus.join(
                            order[1],
                            CommandDigestGame.GAME,
                            ClientOptions.named("Ada").withThrowawayKey().withSettings(settings));
                }
                System.out.println("> " + play(client));
            }
        }

        private static String play(Client<CommandDigestGame> client) {
            Await.until("it has joined", () -> {
                client.poll();
                return client.status().isLive() || client.status().isClosed();
            });
            if (client.status().isClosed()) {
                return client.status().message();
            }
            long before = client.state().commands;
            client.send(new byte[4000]);
            Await.until("its command is stepped", () -> client.poll() > 0 && client.state().commands > before);
            return client.count(Counter.RECONNECTS) + " reconnections";
        }
    }
}
