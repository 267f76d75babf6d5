package dev.tactus.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NetworkSettingsTest {
    @TempDir
    private Path directory;

    @ParameterizedTest
    @CsvSource({"relay.example.org:9, relay.example.org:9", "' 10.0.0.1 ', 10.0.0.1", "[::1]:7, [::1]:7", "::1, [::1]"})
    void aRelayIsAHostWithOrWithoutAPort(String text, String kept) {
        assertThat(set("relay.address", text).get(Settings.RELAY_ADDRESS)).contains(kept);
    }

    @ParameterizedTest
    @ValueSource(strings = {"relay:0", "relay:65536", "udp://relay:7777", "7777", ":7777", "a b", ""})
    void anythingElseIsNoRelay(String text) {
        assertThatThrownBy(() -> set("relay.address", text)).hasMessageContaining("HOST:PORT");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a, b:1                        | [http://a:2379, http://b:1]
            HTTPS://a:2379/ https://a     | [https://a:2379]
            [http://a:1, http://b:2]      | [http://a:1, http://b:2]
            ["http://[::1]:1"]            | [http://[::1]:1]
            [::1]:1,[::2]                 | [http://[::1]:1, http://[::2]:2379]
            none                          | []
            """)
    void etcdsEndpointsBecomeWholeUrls(String text, String kept) {
        assertThat(set("cluster.etcd", text).get(Settings.CLUSTER_ETCD)).hasToString(kept);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            relay.address = example.org:9 # ours          | relay.address = example.org:9
            cluster { address: 10.0.0.5:7000}             | cluster.address = 10.0.0.5:7000
            cluster.etcd = https://a:1,https://b/         | cluster.etcd = [https://a:1, https://b:2379]
            cluster.etcd = [a:1, http://b:2]              | cluster.etcd = [http://a:1, http://b:2]
            server.name = "address = a:1 "                | 'server.name = address = a:1 '
            """)
    void anAddressInAFileNeedsNoQuotes(String line, String meant) throws IOException {
        assertThat(load(line + "\r\n")).hasToString("Settings[" + meant + "]");
    }

    @ParameterizedTest
    @CsvSource({
        "relay.example.org, 0.0.0.0",
        "127.example.org, 0.0.0.0",
        "[2001:db8::1]:9, ::",
        "127.0.0.1:9, 127.0.0.1",
        "localhost, 127.0.0.1",
        "none, 127.0.0.1"
    })
    void aHostCanReachItsRelayUnlessBindIsSet(String relay, String bind) {
        Settings settings = set("relay.address", relay);

        assertThat(settings.get(Settings.BIND)).isEqualTo(bind);
        assertThat(settings.with(Settings.BIND, "192.0.2.1").get(Settings.BIND)).isEqualTo("192.0.2.1");
    }

    @Test
    void endpointsThatAreSetOneByOneAddUp() {
        Settings settings = new SettingsLoader()
                .set("cluster.etcd", "a", "--set")
                .set("cluster.etcd", "b", "--set")
                .load();

        assertThat(settings.get(Settings.CLUSTER_ETCD)).containsExactly("http://a:2379", "http://b:2379");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            relay.only = true                                       | relay.only needs relay.address
            relay.only = true, relay.address = a, cluster.etcd = b  | does not go with cluster.etcd
            cluster.etcd-user = me                                  | needs cluster.etcd-password
            cluster.etcd-key-file = k                               | needs cluster.etcd-cert-file
            cluster.etcd = ["https://a", b]                         | every endpoint, or of none
            cluster.etcd = a, cluster.etcd-ca-file = ca.pem         | since a certificate is set
            cluster.etcd = a:1, b:2                                 | quotes
            relay.address = udp://a                                 | quotes
            """)
    void aSetUpThatCannotWorkIsRefusedWithItsLine(String line, String why) {
        assertThatThrownBy(() -> load(line)).hasMessageContaining(":1: ").hasMessageContaining(why);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%s hunter2",
                "%s hunter2=x",
                "%s = [hunter2]",
                "%s = abc,hunter2=x",
                "seed = 1 %s hunter2",
                "%s = hunter2#a",
                "%s { hunter2 = 1 }",
                "cluster.etcd = \"https://me:hunter2@a\""
            })
    void aBadLineShowsNoSecret(String line) {
        for (String key : new String[] {"relay.secret", "cluster.etcd-password"}) {
            assertThatThrownBy(() -> load(line.formatted(key)))
                    .hasMessageContaining(":1: ")
                    .hasMessageNotContaining("hunter2");
        }
    }

    @Test
    void secretsAreShownAsHidden() throws IOException {
        assertThat(load("relay.secret = hunter2\ncluster { etcd-user = me, etcd-password = hunter2 }")
                        .toString())
                .contains("relay.secret = (hidden)", "cluster.etcd-password = (hidden)")
                .doesNotContain("hunter2");
    }

    private static Settings set(String key, String value) {
        return new SettingsLoader().set(key, value, "--set").load();
    }

    private Settings load(String text) throws IOException {
        return Settings.load(Files.writeString(directory.resolve("tactus.conf"), text));
    }
}
