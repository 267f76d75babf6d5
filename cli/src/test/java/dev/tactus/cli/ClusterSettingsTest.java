package dev.tactus.cli;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tactus.Tactus;
import dev.tactus.bench.load.ChecksumGame;
import dev.tactus.config.Settings;
import dev.tactus.match.ServerOptions;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Settings that a cluster's server refuses before it dials etcd. */
class ClusterSettingsTest {
    private static final Settings JOINED =
            Settings.defaults().with(Settings.CLUSTER_ETCD, List.of("http://127.0.0.1:2379"));

    private static void assertRefused(Settings settings, String key) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Tactus.host(new ChecksumGame(), ServerOptions.of(settings)))
                .withMessageContaining(key);
    }

    @Test
    void aServerThatOthersAreSentToMustListenToThem() {
        assertRefused(JOINED.with(Settings.CLUSTER_ADDRESS, Optional.of("one.example.org")), "Set bind");
    }

    @Test
    void aClusterHasNoInviteCode() {
        assertRefused(JOINED.with(Settings.RELAY_ADDRESS, Optional.of("127.0.0.1:7777")), "relay.address");
    }

    @Test
    void aClusterNeedsAKeyThatItsServersCanShare() {
        assertRefused(JOINED.with(Settings.SERVER_KEY_FILE, Optional.empty()), "server.key-file");
    }
}
