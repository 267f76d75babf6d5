package dev.tactus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.tactus.bench.failover.LocalEtcd;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** Real servers under stand-in sidecars, whose assigned port is forwarded to the server's own as a node's would be. */
class AgonesServeTest extends EtcdFixture {
    private static final Map<String, String> STATES =
            Map.of("/ready", "Ready", "/allocate", "Allocated", "/shutdown", "Shutdown");

    private final class Pod {
        final List<String> states = new CopyOnWriteArrayList<>(List.of("Scheduled"));
        final UdpForwarder hostPort;
        final CommandRun run;

        Pod(String options) throws IOException {
            int port;
            try (DatagramSocket free = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
                port = free.getLocalPort();
                hostPort = closing(new UdpForwarder(port, Set.of()));
            }
            HttpServer sidecar = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
            sidecar.createContext("/", this::answer);
            sidecar.start();
            closing(() -> sidecar.stop(0));
            environment.put(
                    "AGONES_SDK_HTTP_PORT",
                    Integer.toString(sidecar.getAddress().getPort()));
            run = tactus("serve --json --set port=" + port + options);
            closing(run::kill);
            await("the server to be ready", () -> states.contains("Ready"));
        }

        String address() {
            return "127.0.0.1:" + hostPort.port();
        }

        private void answer(HttpExchange exchange) throws IOException {
            try (exchange) {
                String state = STATES.get(exchange.getRequestURI().getPath());
                if (state != null) {
                    states.add(state);
                }
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write("""
                        {"status": {"state": "%s", "address": "127.0.0.1", "ports": [{"port": %d}]}}
                        """.formatted(states.get(states.size() - 1), hostPort.port())
                        .getBytes(UTF_8));
            }
        }
    }

    @Test
    void aLoneServerIsAllocatedByItsFirstPlayerAndShutsDownWhenStopped() throws IOException {
        Pod pod = new Pod("");
        assertThat(text(pod.run.event("agones"), "address")).isEqualTo(pod.address());

        CommandRun bots = tactus("bots --count 1 --connect " + pod.address());
        await("the allocation", () -> pod.states.contains("Allocated"));
        bots.kill();
        pod.run.stop().exitsWith(0);

        assertThat(pod.states).containsExactly("Scheduled", "Ready", "Allocated", "Shutdown");
    }

    @Test
    void serversFindEachOtherAtTheirAssignedPortsAndAStandbyIsAllocated() throws IOException {
        LocalEtcd etcd = startEtcd(1);
        environment.put("TACTUS_CLUSTER_ETCD", etcd.endpoints().get(0));
        Pod primary = new Pod("");
        Pod standby = new Pod("");

        assertThat(text(standby.run.event("clusterJoined"), "address")).isEqualTo(standby.address());
        primary.run.event("protected");
        await("the allocation", () -> standby.states.contains("Allocated"));

        primary.run.stop().exitsWith(0);
        assertThat(text(standby.run.event("tookOver"), "room")).isEqualTo("main");
        assertThat(primary.states).containsExactly("Scheduled", "Ready", "Shutdown");
    }
}
