package dev.tactus;

import static dev.tactus.rig.LoopbackMatch.SETTINGS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.address.UdpSockets;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.rig.Await;
import dev.tactus.rig.CommandDigestGame;
import dev.tactus.rig.LoopbackMatch;
import dev.tactus.rig.LossyProxy;
import dev.tactus.rig.RawFrameClient;
import dev.tactus.rig.TestResources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.DatagramChannel;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionProblemsTest {
    @RegisterExtension
    final TestResources resources = new TestResources();

    @Test
    void aPortInUseIsNamed() {
        int port = resources.own(UdpSockets.listen("127.0.0.1", 0)).socket().getLocalPort();

        assertThatThrownBy(() -> new LoopbackMatch(SETTINGS.with(Settings.PORT, port)))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageStartingWith("UDP port " + port + " on 127.0.0.1 is already in use.");
        assertThat(resources.drivers()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.0.0.0", "127.0.0.1"})
    @EnabledOnOs(OS.LINUX)
    void aWildcardServerSharesItsPortWithNobodyAndFreesIt(String address) throws IOException {
        LoopbackMatch match = resources.own(
                new LoopbackMatch(SETTINGS.with(Settings.BIND, "0.0.0.0").with(Settings.QUERY_ENABLED, false)));
        InetSocketAddress taken = new InetSocketAddress(address, match.server.port());
        DatagramChannel other =
                resources.own(DatagramChannel.open()).setOption(StandardSocketOptions.SO_REUSEADDR, true);

        assertThatThrownBy(() -> other.bind(taken)).isInstanceOf(BindException.class);
        match.close();
        assertThat(other.bind(taken).socket().getLocalPort()).isEqualTo(taken.getPort());
    }

    @Test
    void anAddressOfAnotherMachineCannotBeListenedOn() {
        assertThatThrownBy(() -> new LoopbackMatch(SETTINGS.with(Settings.BIND, "203.0.113.7")))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageStartingWith("Cannot listen on 203.0.113.7: it is not an address of this machine");
    }

    @Test
    void aServerThatDoesNotAnswerIsUnreachable() {
        String address = "127.0.0.1:"
                + resources.own(UdpSockets.listen("127.0.0.1", 0)).socket().getLocalPort();
        Settings impatient = SETTINGS.with(Settings.TIMEOUT_CONNECT, Duration.ofMillis(500));
        Client<CommandDigestGame> client = resources.own(Tactus.join(
                address, CommandDigestGame.GAME, ClientOptions.named("Ada").withSettings(impatient)));

        Await.until("it gives up", () -> client.poll() == 0 && client.status().isClosed());

        assertThat(client.status().reason()).isEqualTo(Reason.UNREACHABLE);
        assertThat(client.status().message()).contains(address);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPathThatDropsLargeDatagramsInOneDirectionIsNamed(boolean isUp) throws IOException {
        LoopbackMatch match =
                resources.own(new LoopbackMatch(SETTINGS.with(Settings.TIMEOUT_CONNECT, Duration.ofSeconds(4))));
        LossyProxy proxy = resources.own(new LossyProxy(match.server.port()));
        proxy.rule(
                packet -> packet.isUp() == isUp && packet.bytes().length > 1151 ? List.of() : List.of(packet.bytes()));

        Client<CommandDigestGame> client = match.enter(proxy.address(), "Ada");

        match.playUntil("it gives up", () -> client.status().isClosed());
        assertThat(client.status().reason()).isEqualTo(Reason.UNREACHABLE);
        assertThat(client.status().message()).contains("drops those of 1152 bytes", "MTU");
    }

    @Test
    void aServerOfAnotherVersionIsNamedFromItsFirstAnswer() throws IOException {
        LoopbackMatch match = resources.own(new LoopbackMatch(SETTINGS));
        LossyProxy proxy = resources.own(new LossyProxy(match.server.port()));
        proxy.rule(packet ->
                List.of(packet.isUp() ? packet.bytes() : RawFrameClient.with(packet.bytes(), 20, 0x5443_0007)));

        Client<CommandDigestGame> client = match.enter(proxy.address(), "Ada");

        match.playUntil("it gives up", () -> client.status().isClosed());
        assertThat(client.status().reason()).isEqualTo(Reason.WRONG_PROTOCOL);
        assertThat(client.status().message()).contains("version 7", "version 2");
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
