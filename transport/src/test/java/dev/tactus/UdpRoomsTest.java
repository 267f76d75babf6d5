package dev.tactus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Tick;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import dev.tactus.rig.Await;
import dev.tactus.rig.CommandDigestGame;
import dev.tactus.rig.LoopbackMatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.agrona.CloseHelper;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Rooms over UDP, with real threads. */
class UdpRoomsTest implements ServerListener<CommandDigestGame> {
    private static final Settings SETTINGS = LoopbackMatch.SETTINGS
            .with(Settings.ROOM_ON_DEMAND, true)
            .with(Settings.SIMULATION_THREADS, 1)
            .with(Settings.REPORT_DIRECTORY, Optional.empty());

    private final CompletableFuture<Boolean> release = new CompletableFuture<>();
    private final Set<String> slow = ConcurrentHashMap.newKeySet();
    private final List<Client<CommandDigestGame>> clients = new ArrayList<>();
    private final Server<CommandDigestGame> server =
            Tactus.host(CommandDigestGame.GAME, ServerOptions.of(SETTINGS), this);

    @AfterEach
    void close() {
        release.complete(true);
        CloseHelper.closeAll(clients);
        server.close();
    }

    @Test
    void roomsThatHangOrThrowLeaveTheOthersPlaying() {
        Client<CommandDigestGame> stuck = join("hangs");
        Client<CommandDigestGame> doomed = join("throws");
        stuck.send("now".getBytes(UTF_8));
        doomed.send("now".getBytes(UTF_8));
        playUntil(
                "one is named and one has ended",
                () -> slow.contains("hangs") && doomed.status().isClosed());

        Client<CommandDigestGame> healthy = join("fine");
        playUntil("the healthy room compares hashes", () -> healthy.count(Counter.HASH_CHECKS) > 3);
        assertThat(healthy.count(Counter.DESYNCS)).isZero();
        assertThat(server.room("throws").orElseThrow().phase()).isEqualTo(Room.Phase.FAILED);
        Room hanging = server.room("hangs").orElseThrow();
        assertThat(hanging.behindNs()).isGreaterThan(1_000_000_000L);

        release.complete(true);
        playUntil("it has caught up", () -> hanging.behindNs() == 0);
        assertThat(hanging.busyNs()).isGreaterThan(1_000_000_000L);
    }

    @Test
    void theTickRateChangesInEveryRoomWithoutAReconnect() {
        join("red");
        join("blue");
        server.setTickRate(150);

        playUntil("both have the rate", () -> clients.stream().allMatch(client -> client.tickRate() == 150));
        for (Client<CommandDigestGame> client : clients) {
            long checks = client.count(Counter.HASH_CHECKS);
            playUntil("hashes are compared", () -> client.count(Counter.HASH_CHECKS) > checks + 2);
            assertThat(client.count(Counter.DESYNCS)).isZero();
            assertThat(client.count(Counter.SNAPSHOTS)).isOne();
        }
    }

    @Override
    public void onTick(Room room, CommandDigestGame state, Tick tick) {
        if (state.commands > 0 && room.name().equals("hangs")) {
            release.join();
        } else if (state.commands > 0) {
            throw new IllegalStateException("This room is meant to fail");
        }
    }

    @Override
    public void onSlow(Room room, long behindNs) {
        slow.add(room.name());
    }

    private Client<CommandDigestGame> join(String room) {
        ClientOptions options = ClientOptions.named("Ada").withRoom(room).withSettings(SETTINGS);
        Client<CommandDigestGame> client = Tactus.join("127.0.0.1:" + server.port(), CommandDigestGame.GAME, options);
        clients.add(client);
        playUntil("the client is live", () -> client.status().isLive());
        return client;
    }

    private void playUntil(String what, BooleanSupplier condition) {
        Await.until(what, () -> {
            server.poll();
            clients.forEach(Client::poll);
            return condition.getAsBoolean();
        });
    }
}
