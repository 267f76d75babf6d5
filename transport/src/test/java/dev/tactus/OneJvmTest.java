package dev.tactus;

import static dev.tactus.rig.Table.SETTINGS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.rig.Ledger;
import dev.tactus.rig.Scope;
import dev.tactus.rig.Table;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Servers and clients in one JVM share nothing that a game could notice. */
class OneJvmTest {
    @RegisterExtension
    final Scope scope = new Scope();

    @Test
    void twoServersAndTheirClientsOfBothThreadingsPlayApartAndEndApart() {
        Table slow = scope.own(new Table(SETTINGS.with(Settings.TICK_RATE, 30)));
        Table fast = scope.own(new Table(SETTINGS.with(Settings.TICK_RATE, 128)));
        for (Table table : List.of(slow, fast)) {
            for (Threading threading : List.of(Threading.BACKGROUND, Threading.INLINE, Threading.BACKGROUND)) {
                Settings settings = SETTINGS.with(Settings.THREADING, threading);
                table.clients.add(Tactus.join(
                        table.address(), Ledger.GAME, ClientOptions.named("Ada").withSettings(settings)));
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
        assertThat(scope.drivers()).isEmpty();
    }

    private static boolean isLive(Table table) {
        return table.clients.stream().allMatch(client -> client.status().isLive());
    }
}
