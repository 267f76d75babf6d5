package dev.tactus;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.config.Settings;
import dev.tactus.match.ServerOptions;
import dev.tactus.rig.CommandDigestGame;
import java.util.List;
import org.junit.jupiter.api.Test;

class WithoutClusterModuleTest {
    @Test
    void aServerThatIsGivenEtcdSaysWhatItLacksAndDoesNotRunAlone() {
        Settings settings = Settings.defaults()
                .with(Settings.BIND, "127.0.0.1")
                .with(Settings.PORT, 0)
                .with(Settings.CLUSTER_ETCD, List.of("http://127.0.0.1:1"));

        assertThatThrownBy(() -> Tactus.host(CommandDigestGame.GAME, ServerOptions.of(settings)))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContainingAll("cluster.etcd", "dev.tactus:tactus-cluster");
    }
}
