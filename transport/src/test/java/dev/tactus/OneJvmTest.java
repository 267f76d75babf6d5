package dev.tactus;

import static dev.tactus.rig.LoopbackMatch.SETTINGS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.rig.CommandDigestGame;
import dev.tactus.rig.LoopbackMatch;
import dev.tactus.rig.TestResources;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Servers and clients in one JVM share nothing that a game could notice. */
class OneJvmTest {
    @RegisterExtension
    final TestResources resources = new TestResources();

    @Test
    void twoServersAndTheirClientsOfBothThreadingsPlayApartAndEndApart() {
        LoopbackMatch slow = resources.own(new LoopbackMatch(SETTINGS.with(Settings.TICK_RATE, 30)));
        LoopbackMatch fast = resources.own(new LoopbackMatch(SETTINGS.with(Settings.TICK_RATE, 128)));
        for (LoopbackMatch match : List.of(slow, fast)) {
            for (Threading threading : List.of(Threading.BACKGROUND, Threading.INLINE, Threading.BACKGROUND)) {
                Settings settings = SETTINGS.with(Settings.THREADING, threading);
                match.clients.add(Tactus.join(
                        match.address(),
                        CommandDigestGame.GAME,
                        ClientOptions.named("Ada").withSettings(settings)));
            }
        }
        fast.playUntil("all six are live", () -> {
            slow.clients.forEach(Client::poll);
            return isLive(slow) && isLive(fast);
        });

        slow.clients.forEach(client -> slow.send(client, new byte[] {1}));
        fast.send(fast.clients.get(0), new byte[] {2});

        slow.assertAllAgree();
        fast.assertAllAgree();
        assertThat(slow.clients).extracting(Client::player).containsExactlyInAnyOrder(0, 1, 2);

        // The background clients of both matches share a thread and a driver, which must outlive these.
        slow.close();
        fast.send(fast.join("Late"), new byte[] {3});

        fast.assertAllAgree();
        fast.close();
        assertThat(resources.drivers()).isEmpty();
    }

    private static boolean isLive(LoopbackMatch match) {
        return match.clients.stream().allMatch(client -> client.status().isLive());
    }
}
