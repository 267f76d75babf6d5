package dev.tactus;

import static dev.tactus.rig.Table.SETTINGS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.address.Sockets;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.rig.Ledger;
import dev.tactus.rig.Scope;
import dev.tactus.rig.Table;
import dev.tactus.rig.Wait;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProblemsTest {
    @RegisterExtension
    final Scope scope = new Scope();

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void eitherPortInUseIsNamed(int taken) throws IOException {
        Sockets other = scope.own(Sockets.listen("127.0.0.1", 0));
        int port = other.port();
        (taken == 0 ? other.control() : other.data()).close();

        assertThatThrownBy(() -> new Table(SETTINGS.with(Settings.PORT, port)))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageStartingWith("UDP port " + (port + taken) + " on 127.0.0.1 is already in use.");
        assertThat(scope.drivers()).isEmpty();
    }

    @Test
    void anAddressOfAnotherMachineCannotBeListenedOn() {
        assertThatThrownBy(() -> new Table(SETTINGS.with(Settings.BIND, "203.0.113.7")))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageStartingWith("Cannot listen on 203.0.113.7: it is not an address of this machine");
    }

    @Test
    void aServerThatDoesNotAnswerIsUnreachable() {
        String address =
                "127.0.0.1:" + scope.own(Sockets.listen("127.0.0.1", 0)).port();
        Settings impatient = SETTINGS.with(Settings.TIMEOUT_CONNECT, Duration.ofMillis(500));
        Client<Ledger> client = scope.own(
                Tactus.join(address, Ledger.GAME, ClientOptions.named("Ada").withSettings(impatient)));

        Wait.until("it gives up", () -> client.poll() == 0 && client.status().isClosed());

        assertThat(client.status().reason()).isEqualTo(Reason.UNREACHABLE);
        assertThat(client.status().message()).contains(address);
    }

    @Test
    void aFullServerSaysSo() {
        Table table = scope.own(new Table(SETTINGS.with(Settings.MAX_PLAYERS, 1)));
        table.join("Ada");

        Client<Ledger> second = table.enter(table.address(), "Bo");

        table.playUntil("it is refused", () -> second.status().isClosed());
        assertThat(second.status().reason()).isEqualTo(Reason.FULL);
    }

    @Test
    void aClosingServerTellsItsClients() {
        Table table = scope.own(new Table(SETTINGS));
        Client<Ledger> client = table.join("Ada");

        table.server.close();

        table.playUntil("the client knows", () -> client.status().isClosed());
        assertThat(client.status().reason()).isEqualTo(Reason.SERVER_CLOSED);
    }
}
