package dev.tactus.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.codec.ResumeEncoder;
import dev.tactus.internal.secure.PasswordStep;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Peers that break the password exchange. */
class BrokenPasswordExchangeTest {
    private static final Settings LOCKED = Settings.defaults().with(Settings.PASSWORD, Optional.of("sesame"));

    private final SimulatedNetwork network = new SimulatedNetwork(1);

    @Test
    void aServerThatMakesUpItsConfirmationIsRefused() throws GeneralSecurityException {
        assertRefusedAfter(step(PasswordStep.CHALLENGE, 256), step(PasswordStep.CONFIRMATION, 32));
    }

    @Test
    void aServerThatSkipsTheExchangeIsRefused() throws GeneralSecurityException {
        assertRefusedAfter(PeerScript.encode((buffer, header) ->
                new ResumeEncoder().wrapAndApplyHeader(buffer, 0, header).limit()));
    }

    @Test
    void aServerThatHangsUpAfterEachProofGetsOnlyFive() throws GeneralSecurityException {
        Client<SumWorld> client = join(LOCKED.with(Settings.TIMEOUT_CONNECT, Duration.ofMinutes(1)));

        for (int proof = 1; proof <= 6; proof++) {
            assertThat(client.status().isClosed()).isFalse();
            network.replaceServer();
            ScriptedPeer.server(network).play(PeerScript.Kind.CONTROL, step(PasswordStep.CHALLENGE, 256));
        }

        assertThat(client.status().reason()).isEqualTo(Reason.WRONG_PASSWORD);
    }

    @Test
    void aClientGetsOneGuessOnALink() throws GeneralSecurityException {
        Server<SumWorld> server = network.server().host(SumWorld.GAME, ServerOptions.of(LOCKED));
        ScriptedPeer peer = ScriptedPeer.client(network);

        peer.play(PeerScript.Kind.CONTROL, step(PasswordStep.REQUEST, 0));
        peer.play(PeerScript.Kind.CONTROL, step(PasswordStep.PROOF, 288));
        peer.play(PeerScript.Kind.CONTROL, step(PasswordStep.PROOF, 288));

        assertThat(server.count(Counter.WRONG_PASSWORDS)).isOne();
    }

    private void assertRefusedAfter(byte[]... messages) throws GeneralSecurityException {
        Client<SumWorld> client = join(LOCKED);
        ScriptedPeer peer = ScriptedPeer.server(network);

        Arrays.stream(messages).forEach(message -> peer.play(PeerScript.Kind.CONTROL, message));

        assertThat(client.status().reason()).isEqualTo(Reason.WRONG_PASSWORD);
        assertThat(client.status().message()).contains("has not proved");
    }

    private Client<SumWorld> join(Settings settings) {
        return network.newClient(Conditions.PERFECT)
                .join(SumWorld.GAME, ClientOptions.named("Ann").withSettings(settings));
    }

    private static byte[] step(PasswordStep step, int valueBytes) {
        byte[] value = new byte[valueBytes];
        Arrays.fill(value, (byte) 7);
        return PeerScript.encode((buffer, header) -> step.encode(buffer, value));
    }
}
