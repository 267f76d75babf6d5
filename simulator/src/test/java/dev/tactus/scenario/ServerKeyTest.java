package dev.tactus.scenario;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.internal.cluster.record.ServerId;
import dev.tactus.internal.cluster.replication.StandbyLink;
import dev.tactus.internal.link.PacketBuffers;
import dev.tactus.internal.peer.Peers;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.secure.PacketCipher;
import dev.tactus.internal.server.connection.ChannelTable;
import dev.tactus.internal.server.extension.ServerContext;
import dev.tactus.internal.server.extension.ServerExtension;
import dev.tactus.internal.simnet.ServerNode;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.internal.wire.CounterOrigin;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Only the holder of a server's own key is taken for another server. */
class ServerKeyTest {
    @TempDir
    Path directory;

    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private final List<ChannelTable.Entry> peers = new ArrayList<>();

    @Test
    void aChannelReachesTheHookForServersOnlyWithTheServersOwnKey() {
        Settings shared = keyed("shared.key");
        host(network.server(), shared, new ServerExtension() {
            @Override
            public ChannelTable.@Nullable Handler onPeer(ChannelTable.Entry entry, PacketCipher cipher, long nowNs) {
                peers.add(entry);
                return null;
            }
        });

        Client<TextWorld> client = network.newClient(ServerFixture.CLEAN)
                .join(new TextWorld.Rules(), ClientOptions.named("Ann").withSettings(ServerFixture.DEFAULTS));
        Server<TextWorld> stranger = host(network.newServer(), keyed("other.key"), dialler());
        network.run(ofSeconds(2));
        assertThat(client.status().isLive()).isTrue();
        assertThat(peers).isEmpty();
        assertThat(stranger.count(Counter.FORGED))
                .as("servers refused for their key")
                .isEqualTo(1);

        host(network.newServer(), shared, dialler());
        network.run(ofSeconds(1));
        assertThat(peers).hasSize(1);
    }

    private Settings keyed(String file) {
        return ServerFixture.DEFAULTS.with(Settings.SERVER_KEY_FILE, Optional.of(directory.resolve(file)));
    }

    private ServerExtension dialler() {
        ServerId target = new ServerId(network.server().name(), 1);
        return new ServerExtension() {
            @Override
            public void start(ServerContext server) {
                server.mailbox()
                        .post(nowNs -> new StandbyLink(
                                server, new PacketBuffers(new Counters()), new ServerId("dialler", 2), target, nowNs));
            }
        };
    }

    private static Server<TextWorld> host(ServerNode machine, Settings settings, ServerExtension extension) {
        return machine.drive(Peers.host(
                machine.platform(Threading.BACKGROUND),
                new TextWorld.Rules(),
                ServerOptions.of(settings),
                new ServerListener<>() {},
                CounterOrigin.ZERO,
                List.of(extension)));
    }
}
