package dev.tactus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.Tactus;
import dev.tactus.arena.Arena;
import dev.tactus.arena.ArenaGame;
import dev.tactus.cli.command.Subcommand;
import dev.tactus.cli.play.ClientLinkEmulator;
import dev.tactus.internal.address.HostAndPort;
import dev.tactus.internal.invite.InviteCode;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class PlayCommandTest extends CommandFixture {
    @Test
    @EnabledOnOs(OS.LINUX)
    void withoutADisplayItSaysSoInOneLineAndStartsNoServer() throws IOException {
        environment.put("DISPLAY", "");

        CommandRun run = process("play");

        assertThat(run.failure(1)).contains("Cannot open a window", "no display");
        assertThat(run.out()).isEmpty();
    }

    @Test
    void optionsThatContradictEachOtherAreRefused() throws IOException {
        assertThat(tactus("play --replay a --connect 127.0.0.1:1").failure(2)).contains("--replay");
        assertThat(tactus("play --bots 2 --connect 127.0.0.1:1").failure(2)).contains("tactus bots");
        assertThat(tactus("play --room side").failure(2)).contains("--connect");
        assertThat(tactus("play --bots 33").failure(2)).contains("0 to 32");
        assertThat(tactus("play --replay missing").failure(2)).contains("no such file");
        assertThat(tactus("play --connect a:b").failure(2)).contains("not a server address");
        assertThat(tactus("play --host --connect 127.0.0.1:1").failure(2)).contains("--host");
    }

    @Test
    void aCodeThatIsMistypedOrHasNoRelayIsRefusedBeforeAWindowOpens() throws IOException {
        String code = InviteCode.ofId(new byte[InviteCode.ID_BYTES]).toString();

        assertThat(tactus("play --connect " + code).failure(2)).contains("relay.address");
        assertThat(tactus("play --set relay.address=127.0.0.1:1 --connect 7" + code.substring(1))
                        .failure(2))
                .contains("mistyped");
    }

    @Test
    @Timeout(120)
    void theDetourAddsLagToARunningClientAndKeepsItsOwnAddressOutOfMessages() throws IOException {
        String server = serve("").address();
        try (ClientLinkEmulator detour = ClientLinkEmulator.to(HostAndPort.parse(server));
                Client<Arena> client = Tactus.join(detour.address(), ArenaGame.INSTANCE, ClientOptions.named("Ada"))) {
            while (!client.status().isLive() || client.statistics().roundTripNs() < 250_000_000) {
                if (client.status().isLive()) {
                    detour.degrade(300, 0);
                }
                client.await(Subcommand.STEP_NS);
                client.poll();
                assertThat(client.status().isClosed() || Thread.interrupted()).isFalse();
            }

            assertThat(detour.explain("No server answered at " + detour.address() + "."))
                    .isEqualTo("No server answered at " + server + ".");
        }
    }
}
