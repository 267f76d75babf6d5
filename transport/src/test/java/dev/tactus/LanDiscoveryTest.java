package dev.tactus;

import static dev.tactus.rig.LoopbackMatch.SETTINGS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.match.ServerInfo;
import dev.tactus.match.ServerOptions;
import dev.tactus.rig.Await;
import dev.tactus.rig.CommandDigestGame;
import dev.tactus.rig.NetworkNamespace;
import dev.tactus.rig.TestJvm;
import dev.tactus.rig.TestResources;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A machine with several servers and two that search, each in a network namespace, which no broadcast leaves. */
class LanDiscoveryTest {
    @RegisterExtension
    final TestResources resources = new TestResources();

    @Test
    void eachNetworkFindsTheServersThatListenOnItOnce() throws Exception {
        NetworkNamespace host = resources.own(NetworkNamespace.createOrSkip());
        NetworkNamespace laptop = resources.own(NetworkNamespace.createOrSkip());
        NetworkNamespace phone = resources.own(NetworkNamespace.createOrSkip());
        host.connect(laptop, "wire", "192.0.2.1/24", "192.0.2.10/24");
        host.connect(laptop, "radio", "198.51.100.1/24", "198.51.100.10/24");
        host.connect(phone, "ipv6", "fe80::1/64", "fe80::10/64");
        assertThat(said(start(host, Servers.class))).containsExactly("listening");

        Process fromLaptop = start(laptop, Searcher.class, "4");
        Process fromPhone = start(phone, Searcher.class, "1");
        Process fromHost = start(host, Searcher.class, "4");

        for (Process searcher : List.of(fromLaptop, fromHost)) {
            assertThat(said(searcher))
                    .zipSatisfy(
                            List.of(
                                    "any (192.0.2.1|198.51.100.1):7001",
                                    "dual (192.0.2.1|198.51.100.1):7002",
                                    "radio 198.51.100.1:7003",
                                    "wire 192.0.2.1:7003"),
                            (line, pattern) -> assertThat(line).matches(pattern));
        }
        assertThat(said(fromPhone)).singleElement().asString().matches("dual \\[fe80:.*%.+]:7002");
    }

    private Process start(NetworkNamespace machine, Class<?> main, String... expected) throws IOException {
        Process process = TestJvm.startWith(machine.launcher(), main);
        resources.own(() -> {
            process.getOutputStream().close();
            if (!process.waitFor(20, TimeUnit.SECONDS)) {
                process.destroyForcibly();
            }
        });
        process.outputWriter(UTF_8).append(String.join("", expected)).flush();
        return process;
    }

    /** The lines up to the first empty one. */
    private static List<String> said(Process process) {
        return process.inputReader(UTF_8)
                .lines()
                .takeWhile(line -> !line.isEmpty())
                .toList();
    }

    /** Hosts until its standard input ends. */
    static final class Servers {
        private Servers() {}

        public static void main(String[] arguments) throws IOException {
            host("any", "0.0.0.0", 7001, SETTINGS);
            host("dual", "::", 7002, SETTINGS);
            host("wire", "192.0.2.1", 7003, SETTINGS);
            host("radio", "198.51.100.1", 7003, SETTINGS);
            host("loopback", "127.0.0.1", 7004, SETTINGS);
            host("unlisted", "::", 7005, SETTINGS.with(Settings.DISCOVERY_ENABLED, false));
            host("silent", "::", 7006, SETTINGS.with(Settings.QUERY_ENABLED, false));
            System.out.println("listening\n");
            System.in.readAllBytes();
        }

        private static void host(String name, String bind, int port, Settings settings) {
            Tactus.host(
                    CommandDigestGame.GAME,
                    ServerOptions.of(settings.with(Settings.SERVER_NAME, Optional.of(name))
                            .with(Settings.BIND, bind)
                            .with(Settings.PORT, port)));
        }
    }

    /** Searches until it has as many servers as the digit on its input says, and for one more round to catch any others. */
    static final class Searcher {
        private Searcher() {}

        public static void main(String[] arguments) throws Exception {
            int expected = System.in.read() - '0';
            try (ServerBrowser browser = ServerBrowser.searchLan()) {
                Await.until("all are found", () -> browser.servers().size() >= expected);
                TimeUnit.MILLISECONDS.sleep(1200);
                browser.servers().stream()
                        .sorted(Comparator.comparing(ServerInfo::name))
                        .forEach(server -> System.out.println(server.name() + " " + server.address()));
            }
        }
    }
}
