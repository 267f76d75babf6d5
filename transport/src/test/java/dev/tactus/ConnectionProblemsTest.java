package dev.tactus;

import static dev.tactus.rig.LoopbackMatch.SETTINGS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.address.SocketPair;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.rig.Await;
import dev.tactus.rig.CommandDigestGame;
import dev.tactus.rig.LoopbackMatch;
import dev.tactus.rig.TestResources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionProblemsTest {
    @RegisterExtension
    final TestResources resources = new TestResources();

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void eitherPortInUseIsNamed(int taken) throws IOException {
        SocketPair other = resources.own(SocketPair.listen("127.0.0.1", 0));
        int port = other.port();
        (taken == 0 ? other.control() : other.data()).close();

        assertThatThrownBy(() -> new LoopbackMatch(SETTINGS.with(Settings.PORT, port)))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageStartingWith("UDP port " + (port + taken) + " on 127.0.0.1 is already in use.");
        assertThat(resources.drivers()).isEmpty();
    }

    @Test
    void anAddressOfAnotherMachineCannotBeListenedOn() {
        assertThatThrownBy(() -> new LoopbackMatch(SETTINGS.with(Settings.BIND, "203.0.113.7")))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageStartingWith("Cannot listen on 203.0.113.7: it is not an address of this machine");
    }

    @Test
    void aServerThatDoesNotAnswerIsUnreachable() {
        String address =
                "127.0.0.1:" + resources.own(SocketPair.listen("127.0.0.1", 0)).port();
        Settings impatient = SETTINGS.with(Settings.TIMEOUT_CONNECT, Duration.ofMillis(500));
        Client<CommandDigestGame> client = resources.own(Tactus.join(
                address, CommandDigestGame.GAME, ClientOptions.named("Ada").withSettings(impatient)));

        Await.until("it gives up", () -> client.poll() == 0 && client.status().isClosed());

        assertThat(client.status().reason()).isEqualTo(Reason.UNREACHABLE);
        assertThat(client.status().message()).contains(address);
    }

    @Test
    void aFullServerSaysSo() {
        LoopbackMatch match = resources.own(new LoopbackMatch(SETTINGS.with(Settings.MAX_PLAYERS, 1)));
        match.join("Ada");

        Client<CommandDigestGame> second = match.enter(match.address(), "Bo");

        match.playUntil("it is refused", () -> second.status().isClosed());
        assertThat(second.status().reason()).isEqualTo(Reason.FULL);
    }

    @Test
    void aClosingServerTellsItsClients() {
        LoopbackMatch match = resources.own(new LoopbackMatch(SETTINGS));
        Client<CommandDigestGame> client = match.join("Ada");

        match.server.close();

        match.playUntil("the client knows", () -> client.status().isClosed());
        assertThat(client.status().reason()).isEqualTo(Reason.SERVER_CLOSED);
    }
}
