package dev.tactus;

import static dev.tactus.rig.LoopbackMatch.SETTINGS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.config.Settings;
import dev.tactus.internal.platform.ExtensionFrame;
import dev.tactus.internal.query.QueryMessages;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.ServerInfo;
import dev.tactus.rig.Await;
import dev.tactus.rig.CommandDigestGame;
import dev.tactus.rig.LoopbackMatch;
import dev.tactus.rig.TestResources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Optional;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class StatusQueryTest {
    private static final Duration PATIENT = Duration.ofSeconds(30);

    @RegisterExtension
    final TestResources resources = new TestResources();

    @Test
    void aServerTellsItsNameAndCountsPlayersButNotSpectators() {
        Settings settings = SETTINGS.with(Settings.SERVER_NAME, Optional.of("Zoë's game"))
                .with(Settings.MAX_PLAYERS, 5)
                .with(Settings.PASSWORD, Optional.of("hunter2"));
        LoopbackMatch match = resources.own(new LoopbackMatch(settings));
        match.clients.add(Tactus.join(
                match.address(),
                CommandDigestGame.GAME,
                ClientOptions.named("Bo").asSpectator().withSettings(settings)));
        match.join("Ada");

        ServerInfo server = query(match.address(), PATIENT);

        assertThat(server.hosts(CommandDigestGame.GAME)).isTrue();
        assertThat(server)
                .extracting(
                        ServerInfo::address,
                        ServerInfo::name,
                        ServerInfo::players,
                        ServerInfo::maxPlayers,
                        ServerInfo::needsPassword)
                .containsExactly(match.address(), "Zoë's game", 1, 5, true);
        assertThat(server.roundTripNs()).isPositive();
    }

    @Test
    void aServerWithoutANameShowsItsGameAndAnswersAtAHostName() {
        LoopbackMatch match = resources.own(new LoopbackMatch(SETTINGS));

        ServerInfo server = query("localhost:" + match.server.port(), PATIENT);

        assertThat(server.name()).isEqualTo(CommandDigestGame.GAME.id());
        assertThat(server.needsPassword()).isFalse();
    }

    @Test
    void aServerThatHasQueriesOffDropsThem() {
        LoopbackMatch match = resources.own(new LoopbackMatch(SETTINGS.with(Settings.QUERY_ENABLED, false)));

        assertThatThrownBy(() -> query(match.address(), Duration.ofMillis(200)))
                .cause()
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageStartingWith("No server answered at " + match.address());
        Await.until("the request is dropped", () -> match.server.count(Counter.GATE_DROPS) > 0);
    }

    @Test
    void aRequestWithoutItsPaddingIsNotAnswered() throws IOException {
        LoopbackMatch match = resources.own(new LoopbackMatch(SETTINGS));
        DatagramSocket socket = resources.own(new DatagramSocket(0, InetAddress.getLoopbackAddress()));
        socket.setSoTimeout((int) PATIENT.toMillis());
        QueryMessages messages = new QueryMessages();
        byte[] bytes = new byte[ExtensionFrame.MAX_BYTES];
        for (int length : new int[] {QueryMessages.REQUEST_BYTES - 1, QueryMessages.REQUEST_BYTES}) {
            messages.request(length).getBytes(0, bytes, 0, length);
            ExtensionFrame.QUERY.writeHeader(new UnsafeBuffer(bytes), 0, length);
            socket.send(new DatagramPacket(bytes, length, InetAddress.getLoopbackAddress(), match.server.port()));
        }

        DatagramPacket first = new DatagramPacket(bytes, bytes.length);
        socket.receive(first);

        assertThat(messages.readAnswer(new UnsafeBuffer(bytes), 0, first.getLength())
                        .map(QueryMessages.Answer::nonce))
                .contains((long) QueryMessages.REQUEST_BYTES);
    }

    private static ServerInfo query(String address, Duration timeout) {
        return ServerBrowser.query(address, timeout).toCompletableFuture().join();
    }
}
