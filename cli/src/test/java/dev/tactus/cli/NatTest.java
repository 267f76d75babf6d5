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
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A relay, a host and its guests as processes, behind the kernel's own NAT. */
class NatTest extends CommandFixture {
    /** Six hashes a second, and a reconnection only after a silence that a busy machine cannot cause. */
    private static final String SETTINGS = "hash-interval = 10\ntimeout.reconnect = 8s\nrelay.address = \"%s:7000\"";

    @RegisterExtension
    final NamespaceNetwork network = new NamespaceNetwork();

    private CommandRun relay;
    private CommandRun server;

    @Test
    void guestsAtHomeAndNextToTheHostGoDirectAndPlayOnWhenTheRelayIsKilled() throws IOException {
        Lan home = network.router(HOME);
        host(home);
        CommandRun remote = guest("remote", network.machine(network.router(HOME)));
        CommandRun neighbour = guest("neighbour", network.machine(home));
        awaitPath(remote, "direct");
        awaitPath(neighbour, "direct");

        relay.kill();

        playOn(remote);
        finishInSync(remote);
        finishInSync(neighbour);
    }

    @Test
    void aHostBehindRandomPortsStaysRelayedExceptToItsOwnNetwork() throws IOException {
        Lan carrier = network.router(RANDOM_PORT);
        host(carrier);
        CommandRun remote = guest("remote", network.machine(network.router(HOME)));
        CommandRun neighbour = guest("neighbour", network.machine(carrier));

        awaitPath(neighbour, "direct");
        playOn(remote);

        assertThat(paths(remote)).containsExactly("relayed");
        finishInSync(remote);
        finishInSync(neighbour);
    }

    @Test
    void aGuestStaysRelayedBehindRandomPortsAndPlaysOnThroughChangesOfNetwork() throws IOException {
        host(network.router(HOME));
        Machine laptop = network.machine(network.router(RANDOM_PORT));
        CommandRun guest = guest("guest", laptop);
        playOn(guest);
        assertThat(paths(guest)).containsExactly("relayed");

        laptop.moveTo(network.router(HOME));
        awaitPath(guest, "direct");
        laptop.moveTo(network.router(RANDOM_PORT));
        awaitPath(guest, "relayed");

        finishInSync(guest);
    }

    @Test
    void aRelayOnlyHostAnswersNobodyWhoHasGuessedItsAddress() throws IOException {
        Machine open = network.machine(INTERNET);
        host(open, " --set relay.only=true");
        Machine prying = network.machine(INTERNET);
        CommandRun guest = guest("guest", prying);
        guest.await("joined", 1);

        CommandRun query = process(prying.launcher(), "query --json " + open.address());
        CommandRun direct = process(prying.launcher(), "bots --set timeout.connect=2s --connect " + open.address());

        assertThat(query.failure(1)).contains("No server answered");
        assertThat(direct.failure(1)).contains("No server answered");
        process(open.launcher(), "query 127.0.0.1").exitsWith(0);
        assertThat(process(
                                prying.launcher(),
                                "bots --config player.conf --set relay.only=true --connect " + open.address())
                        .failure(2))
                .contains("only by its invite code");
        assertThat(paths(guest)).containsExactly("relayed");
    }

    private void host(Lan lan) throws IOException {
        host(network.machine(lan), "");
    }

    private void host(Machine machine, String options) throws IOException {
        Machine datacentre = network.machine(INTERNET);
        relay = process(datacentre.launcher(), "relay --json --set bind=0.0.0.0 --set port=7000");
        Files.writeString(directory.resolve("player.conf"), SETTINGS.formatted(datacentre.address()));
        server = process(machine.launcher(), "serve --json --config player.conf" + options);
    }

    private CommandRun guest(String name, Machine machine) throws IOException {
        String code = text(server.event("invite"), "code");
        return process(machine.launcher(), "bots --json --config player.conf --name " + name + " --connect " + code);
    }

    private static List<String> paths(CommandRun guest) {
        return guest.events("path").stream().map(event -> text(event, "kind")).toList();
    }

    private static void awaitPath(CommandRun guest, String kind) {
        List<JsonObject> seen = guest.await("path", 1);
        while (!text(seen.get(seen.size() - 1), "kind").equals(kind)) {
            seen = guest.await("path", seen.size() + 1);
        }
    }

    /** Plays for 3 s more. Punching takes a few round trips where it works. */
    private static void playOn(CommandRun guest) {
        guest.await("hash", guest.events("hash").size() + 18);
    }

    private void finishInSync(CommandRun guest) {
        guest.await("hash", guest.events("hash").size() + 3);
        int left = server.events("left").size();
        guest.stop().exitsWith(0);
        assertThat(pairs(server.await("left", left + 1), "name", "commandDigest"))
                .containsAllEntriesOf(pairs(guest.await("finished", 1), "name", "commandDigest"));
        assertThat(pairs(server.events("hash"), "tick", "hash"))
                .containsAllEntriesOf(pairs(guest.events("hash"), "tick", "hash"));
        assertThat(guest.events("reconnected")).isEmpty();
    }
}
