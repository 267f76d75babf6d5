package dev.tactus.cli;

import static dev.tactus.cli.NamespaceNetwork.INTERNET;
import static dev.tactus.cli.NamespaceNetwork.Nat.HOME;
import static dev.tactus.cli.NamespaceNetwork.Nat.RANDOM_PORT;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.tactus.cli.NamespaceNetwork.Lan;
import dev.tactus.cli.NamespaceNetwork.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A host and its players as processes on machines of their own. The host is killed twice in a row. */
class HostLossTest extends CommandFixture {
    /** A busy machine must not make a host look dead, or keep a successor from starting in its turn. */
    private static final String SETTINGS = "hash-interval = 10\ntimeout.reconnect = 4s\nmigration.enabled = true\n";

    @RegisterExtension
    final NamespaceNetwork network = new NamespaceNetwork();

    private final List<CommandRun> players = new ArrayList<>();

    @Test
    void playersBehindRoutersFinishInSyncThroughTheRelay() throws IOException {
        Machine datacentre = network.machine(INTERNET);
        process(datacentre.launcher(), "relay --json --set bind=0.0.0.0 --set port=7000")
                .event("listening");
        Files.writeString(
                directory.resolve("player.conf"), SETTINGS + "relay.address = \"" + datacentre.address() + ":7000\"");
        CommandRun host =
                process(network.machine(network.router(HOME)).launcher(), "serve --json --config player.conf");
        String code = text(host.event("invite"), "code");
        for (NamespaceNetwork.Nat nat : List.of(HOME, RANDOM_PORT, HOME)) {
            join(network.machine(network.router(nat)), code);
        }

        loseTwoHosts(host);
    }

    @Test
    void playersOnALanFinishInSyncWithoutOne() throws IOException {
        Files.writeString(directory.resolve("player.conf"), SETTINGS);
        Lan home = network.router(HOME);
        Machine first = network.machine(home);
        CommandRun host = process(first.launcher(), "serve --json --config player.conf --set bind=0.0.0.0");
        host.event("listening");
        for (int count = 0; count < 3; count++) {
            join(network.machine(home), first.address());
        }

        loseTwoHosts(host);
    }

    private void join(Machine machine, String target) throws IOException {
        CommandRun player = process(
                machine.launcher(),
                "bots --json --config player.conf --name p" + players.size() + " --connect " + target);
        player.await("hash", 6);
        players.add(player);
    }

    /** The first to have joined is the first in line. */
    private void loseTwoHosts(CommandRun firstHost) {
        firstHost.kill();
        playOn(1);
        players.remove(0).kill();
        playOn(2);

        long lastChange = players.stream()
                .mapToLong(player -> number(player.events("migrated").get(1), "tick"))
                .max()
                .orElseThrow();
        Map<String, String> ones = hashesAfter(players.get(0), lastChange);
        Map<String, String> others = hashesAfter(players.get(1), lastChange);
        others.keySet().retainAll(ones.keySet());
        assertThat(ones).containsAllEntriesOf(others);
        assertThat(others).hasSizeGreaterThan(5);
        players.forEach(player -> assertThat(player.events("migrated")).hasSize(2));
        for (CommandRun player : players) {
            // Whichever of the two hosts, the other is in a match by the time that it is stopped.
            player.await("hash", player.events("hash").size() + 2);
            player.stop().exitsWith(0);
            assertThat(player.events("desync")).isEmpty();
            assertThat(player.events("finished")).hasSize(1);
        }
    }

    private void playOn(int hostChanges) {
        players.forEach(player -> player.await("migrated", hostChanges));
        players.forEach(player -> player.await("hash", player.events("hash").size() + 12));
    }

    /** A tick that a client has played twice counts as it was played last. */
    private static Map<String, String> hashesAfter(CommandRun player, long tick) {
        Map<String, String> hashes = new HashMap<>();
        for (JsonObject hash : player.events("hash")) {
            if (number(hash, "tick") > tick) {
                hashes.put(text(hash, "tick"), text(hash, "hash"));
            }
        }
        return hashes;
    }
}
