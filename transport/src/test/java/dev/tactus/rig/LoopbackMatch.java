package dev.tactus.rig;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.Tactus;
import dev.tactus.config.Settings;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.agrona.CloseHelper;

/** A real server and its clients, all polled by the test's thread. */
public final class LoopbackMatch implements AutoCloseable {
    /** A loopback server that checks hashes often. */
    public static final Settings SETTINGS = ScriptedAgent.LOOPBACK.with(Settings.HASH_INTERVAL, 5);

    public final List<Client<CommandDigestGame>> clients = new ArrayList<>();
    public final Server<CommandDigestGame> server;

    private final Settings settings;
    private int commands;

    public LoopbackMatch(Settings settings) {
        this(ServerOptions.of(settings));
    }

    public LoopbackMatch(ServerOptions options) {
        settings = options.settings();
        server = Tactus.host(CommandDigestGame.GAME, options);
    }

    public String address() {
        return "127.0.0.1:" + server.port();
    }

    /** Starts a client with the server's settings. */
    public Client<CommandDigestGame> enter(String address, String name) {
        Client<CommandDigestGame> client = Tactus.join(
                address, CommandDigestGame.GAME, ClientOptions.named(name).withSettings(settings));
        clients.add(client);
        return client;
    }

    public Client<CommandDigestGame> join(String name) {
        return join(address(), name);
    }

    public Client<CommandDigestGame> join(String address, String name) {
        Client<CommandDigestGame> client = enter(address, name);
        awaitLive();
        return client;
    }

    public void awaitLive() {
        playUntil(
                "all are live",
                () -> clients.stream().allMatch(client -> {
                    assertThat(client.status().isClosed())
                            .as(client.status().message())
                            .isFalse();
                    return client.status().isLive();
                }));
    }

    public void leave(Client<CommandDigestGame> client) {
        clients.remove(client);
        client.close();
    }

    public void send(Client<CommandDigestGame> client, byte[] command) {
        assertThat(client.send(command)).isNotEqualTo(Client.NOT_QUEUED);
        commands++;
    }

    public void playUntil(String what, BooleanSupplier condition) {
        Await.until(what, () -> {
            server.poll();
            clients.forEach(Client::poll);
            return condition.getAsBoolean();
        });
    }

    /** Every client has stepped every command once, and has since found its hash equal to the server's. */
    public void assertAllAgree() {
        playUntil(
                "all have every command",
                () -> clients.stream().allMatch(client -> client.state().commands >= commands));
        for (Client<CommandDigestGame> client : clients) {
            long checks = client.count(Counter.HASH_CHECKS);
            playUntil("hashes are compared", () -> client.count(Counter.HASH_CHECKS) > checks + 1);
            assertThat(client.state().commands).isEqualTo(commands);
            assertThat(client.count(Counter.DESYNCS)).isZero();
        }
    }

    @Override
    public void close() {
        CloseHelper.closeAll(clients);
        server.close();
    }
}
