package dev.tactus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class RelayCommandTest extends CommandFixture {
    @Test
    void botsJoinByAPastedCodeAndTheRelayCountsTheirTraffic() throws Exception {
        CommandRun relay = tactus("relay --json --metrics 0 --set port=0 --set relay.secret=sesame");
        String through = " --set relay.only=true --set relay.address=" + relay.address();
        CommandRun server = serve(through + " --set relay.secret=sesame");
        String code = text(server.await("invite", 1).get(0), "code");

        tactus(
                        "bots --json --seconds 1" + through,
                        "--connect",
                        "`" + code.toLowerCase(Locale.ROOT).replace('-', ' ') + "`.")
                .exitsWith(0);

        assertThat(MonitoringClient.get(relay, "/health").body()).contains("\"ok\"");
        assertThat(MonitoringClient.get(relay, "/metrics").body())
                .contains("tactus_relay_hosts 1.0")
                .containsPattern("tactus_relay_forwarded_bytes_total [1-9]");
        JsonObject summary = relay.stop().exitsWith(0).event("summary");
        assertThat(number(summary, "forwardedBytes")).isGreaterThan(10_000);
        assertThat(number(summary, "rateDrops") + number(summary, "refusals")).isZero();
        assertThat(relay.out() + relay.err() + server.out() + server.err()).doesNotContain("sesame");
    }

    @Test
    void aMistypedCodeIsToldFromAnExpiredOne() throws IOException {
        CommandRun relay = tactus("relay --json --set port=0");
        String bots = "bots --json --seconds 1 --set relay.address=" + relay.address() + " --connect ";

        assertThat(tactus(bots + "2WKR-668H-5XWX-5M6R-QFKQ").failure(2)).contains("mistyped");
        assertThat(tactus(bots + "2WKR-668H-5XWX-5M6R-QFQK").exitsWith(1).err()).contains("expired");
    }

    @Test
    void aFullRelayIsDegraded() throws Exception {
        CommandRun relay = tactus("relay --json --metrics 0 --max-hosts 1 --set port=0");
        serve(" --set relay.address=" + relay.address()).await("invite", 1);

        assertThat(MonitoringClient.get(relay, "/health").body()).contains("degraded", "no more hosts");
    }

    @Test
    void aBadLimitOrATakenPortIsNamed() throws IOException {
        long taken =
                number(tactus("relay --json --set port=0").await("listening", 1).get(0), "port");

        assertThat(tactus("relay --max-guests 0").failure(2)).contains("--max-guests");
        assertThat(tactus("relay --max-rate 1kbit").failure(2)).contains("--max-rate");
        assertThat(tactus("relay --set port=" + taken).failure(1)).contains("already in use");
    }
}
