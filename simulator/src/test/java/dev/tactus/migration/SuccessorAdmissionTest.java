package dev.tactus.migration;

import static dev.tactus.migration.FriendsMatch.Way.LAN;
import static dev.tactus.migration.FriendsMatch.Way.PUNCHED;
import static dev.tactus.migration.FriendsMatch.Way.RELAYED;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.secure.Identity;
import dev.tactus.internal.server.room.RoomTable;
import dev.tactus.internal.wire.Redirect;
import dev.tactus.match.Admission;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import dev.tactus.match.Statistics;
import dev.tactus.match.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.agrona.ExpandableArrayBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/** Who gets in after a migration, and what a successor is trusted with. */
class SuccessorAdmissionTest {
    private static final byte[] TOKEN = "secret token".getBytes(UTF_8);

    @Test
    void thePasswordStillHolds() {
        FriendsMatch match = new FriendsMatch(RELAYED, 1, FriendsMatch.with(Settings.PASSWORD, Optional.of("sesame")));
        Settings knowing = match.settings.with(Settings.PASSWORD, Optional.of("sesame"));
        match.join(match.willing("Ann").withSettings(knowing));
        match.join(match.player("Bob").withSettings(knowing));

        migrate(match);

        assertThat(match.dial(match.player("Eve")).client.status().reason()).isEqualTo(Reason.WRONG_PASSWORD);
        match.join(match.player("Cy").withSettings(knowing));
        match.assertWhole();
    }

    @Test
    void bansOfBothKindsStillHoldHoweverMany() {
        byte[] eve = new byte[32];
        byte[] mal = new byte[32];
        mal[1] = 1;
        List<String> banned = new ArrayList<>(List.of(new Identity(eve).fingerprint()));
        IntStream.range(0, 2000).forEach(number -> banned.add("%032x".formatted(number)));
        FriendsMatch match = new FriendsMatch(LAN, 1, FriendsMatch.with(Settings.BANNED, banned));
        match.joinWilling("Ann");
        match.host.ban(new Identity(mal).fingerprint());

        migrate(match);

        assertThat(match.dial(match.player("Eve").withKey(eve)).client.status().reason())
                .isEqualTo(Reason.BANNED);
        assertThat(match.dial(match.player("Mal").withKey(mal)).client.status().reason())
                .isEqualTo(Reason.BANNED);
    }

    @Test
    void theFirstHostsLimitsBindItsSuccessor() {
        FriendsMatch match = new FriendsMatch(LAN, 1, FriendsMatch.with(Settings.MAX_PLAYERS, 2));
        match.join(
                match.player("Ann").asSuccessor(ServerOptions.of(FriendsMatch.DEFAULTS.with(Settings.MAX_PLAYERS, 9))));
        match.join(match.player("Bob"));

        migrate(match);

        assertThat(match.dial(match.player("Cy")).client.status().reason()).isEqualTo(Reason.FULL);
    }

    @Test
    void aSuccessorWithoutTheHostsHookKeepsThePlayersAndAdmitsNobodyElse() {
        FriendsMatch match =
                new FriendsMatch(LAN, 1, options -> options.withAdmission(refusing("Eve", new ArrayList<>())));
        match.joinWilling("Ann", "Bob");

        migrate(match);
        match.kill(match.successor());
        match.play(4000);
        match.successor();

        match.assertWhole();
        assertThat(match.dial(match.player("Cy")).client.status().reason()).isEqualTo(Reason.NOT_ADMITTED);
    }

    @Test
    void aSuccessorsOwnHookChecksNewcomersAndSeesNoToken() {
        List<String> hostSaw = new ArrayList<>();
        List<String> annSaw = new ArrayList<>();
        FriendsMatch match = new FriendsMatch(RELAYED, 1, options -> options.withAdmission(refusing("Eve", hostSaw)));
        match.join(match.player("Ann")
                .asSuccessor(ServerOptions.of(FriendsMatch.DEFAULTS).withAdmission(refusing("Eve", annSaw))));
        match.join(match.player("Bob").withToken(TOKEN));

        migrate(match);
        match.join(match.player("Cy").withToken(TOKEN));

        assertThat(match.dial(match.player("Eve")).client.status().reason()).isEqualTo(Reason.NOT_ADMITTED);
        assertThat(hostSaw).containsExactly("Ann ", "Bob secret token");
        assertThat(annSaw).containsExactly("Cy ", "Eve ");
    }

    @Test
    void aClientThatPinsItsHostFollowsTheSuccessorThatTheHostNamed() {
        FriendsMatch match = new FriendsMatch(LAN);
        Settings pinned = match.settings.with(Settings.SERVER_FINGERPRINT, Optional.of(match.host.fingerprint()));
        match.join(match.willing("Ann"));
        match.join(match.player("Bob").withSettings(pinned).withToken(TOKEN));

        migrate(match);

        match.assertWhole();
        assertThat(match.dial(match.player("Cy").withSettings(pinned))
                        .client
                        .status()
                        .reason())
                .isEqualTo(Reason.WRONG_SERVER_KEY);
    }

    @Test
    void relayOnlyPassesToTheSuccessor() {
        FriendsMatch match = new FriendsMatch(PUNCHED, 1, FriendsMatch.with(Settings.RELAY_ONLY, true));
        Friend bob = match.joinWilling("Ann", "Bob").get(1);

        migrate(match);

        match.assertWhole();
        assertThat(bob.client.statistics().path()).isEqualTo(Statistics.Path.RELAYED);
    }

    @Test
    void relayOnlyInASuccessorsOwnOptionsHolds() {
        FriendsMatch match = new FriendsMatch(PUNCHED);
        match.join(match.player("Ann").asSuccessor(ServerOptions.of(match.settings.with(Settings.RELAY_ONLY, true))));
        Friend bob = match.join(match.player("Bob"));
        migrate(match);
        match.assertWhole();

        assertThat(bob.client.statistics().path()).isEqualTo(Statistics.Path.RELAYED);
    }

    @Test
    void aSuccessorThatSendsANewcomerToACodeOfItsOwnGetsNoToken() {
        FriendsMatch match = new FriendsMatch(RELAYED);
        Friend ann = match.joinWilling("Ann").get(0);
        List<String> seen = new ArrayList<>();
        Server<Ledger> other = match.network
                .newServer()
                .host(
                        Ledger.GAME,
                        ServerOptions.of(match.settings.with(Settings.SERVER_KEY_FILE, Optional.empty()))
                                .withAdmission(refusing("", seen)));
        migrate(match);
        match.join(match.player("Bob").withToken(TOKEN));

        sendClientsOn(ann.client.server().orElseThrow(), other.invite().orElseThrow());
        match.play(3000);

        assertThat(seen).contains("Bob ").doesNotContain("Bob secret token");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSuccessorThatWasSentAwayDoesNotGetTheInviteAndTheNextOneDoes(boolean isBanned) {
        FriendsMatch match = new FriendsMatch(RELAYED);
        Friend mal = match.joinWilling("Mal").get(0);
        Friend bob = match.joinWilling("Bob").get(0);
        mal.node.setCut(true);
        if (isBanned) {
            match.host.ban(mal.client.fingerprint());
        } else {
            match.host.room().kick(mal.client.player(), "Out.");
        }
        match.play(1000);

        match.hostNode.crash();
        mal.node.setCut(false);
        match.play(8000);

        assertThat(mal.hosts()).isFalse();
        assertThat(bob.hosts()).isTrue();
    }

    @Test
    void aKickedSuccessorCannotEndTheMatchWhileItsHostIsAway() {
        FriendsMatch match = new FriendsMatch(RELAYED);
        Friend mal = match.joinWilling("Mal").get(0);
        match.join(match.player("Bob"));
        mal.node.setCut(true);
        match.friends.remove(mal);
        match.host.room().kick(mal.client.player(), "Out.");
        match.play(1000);

        match.hostNode.setCut(true);
        mal.node.setCut(false);
        match.play(5000);
        assertThat(mal.hosts()).isFalse();
        match.hostNode.setCut(false);
        match.play(3000);

        match.join(match.player("Cy"));
        match.assertWhole();
        assertThat(match.supersessions).isZero();
    }

    @Test
    void aPlayerWhoLosesTheInviteAfterAKickFollowsItsSuccessor() {
        FriendsMatch match = new FriendsMatch(RELAYED);
        List<Friend> friends = match.joinWilling("Ann", "Bob", "Mal");
        match.friends.remove(friends.get(2));
        match.host.room().kick(friends.get(2).client.player(), "Out.");
        match.play(1000);
        match.hostNode.crash();
        match.play(6000);
        Friend deposed = match.successor();

        deposed.node.setCut(true);
        match.play(6000);
        deposed.node.setCut(false);
        match.play(8000);

        match.assertWhole();
        assertThat(match.successor()).isNotSameAs(deposed);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aClientFollowsAHostThatWasNeverNamedToItUnlessASpectatorWasKicked(boolean isKicked) {
        FriendsMatch match = new FriendsMatch(RELAYED);
        Friend ann = match.joinWilling("Ann").get(0);
        Friend bob = match.join(match.player("Bob"));
        Friend sam = match.dial(match.willing("Sam").asSpectator());
        match.play(1000);
        if (isKicked) {
            Room room = match.host.room();
            room.members().stream()
                    .filter(member -> member.name().equals("Sam"))
                    .forEach(member -> room.kick(member, "Out."));
        } else {
            match.quit(sam);
        }
        match.play(1000);
        bob.node.setCut(true);
        match.hostNode.crash();
        match.play(4000);
        Friend cy = match.joinWilling("Cy").get(0);
        match.kill(ann);
        match.play(4000);
        assertThat(match.successor()).isSameAs(cy);

        bob.node.setCut(false);
        match.play(4000);

        assertThat(bob.phase()).isEqualTo(isKicked ? Status.Phase.RECONNECTING : Status.Phase.LIVE);
    }

    @Test
    void aHostWhoseMatchHasEndedLeavesItsInviteToNobody() {
        FriendsMatch match = new FriendsMatch(RELAYED);
        Friend mal = match.joinWilling("Mal").get(0);
        mal.node.setCut(true);
        match.host.room().end(new byte[0]);
        match.play(500);

        match.host.close();
        mal.node.setCut(false);
        match.play(5000);

        assertThat(mal.hosts()).isFalse();
    }

    @Test
    void aHostThatClosesForARestartLeavesItsInviteToNobody() {
        FriendsMatch match = new FriendsMatch(RELAYED);
        Friend mal = match.joinWilling("Mal").get(0);
        // It misses the goodbye, and so claims the invite as a changed client would.
        mal.node.setCut(true);

        match.host.closeForRestart();
        mal.node.setCut(false);
        match.play(5000);

        assertThat(mal.hosts()).isFalse();
    }

    @Test
    void noTraceHoldsTheKeyThatOpensASuccessorsGrant(@TempDir Path directory) throws IOException {
        Optional<Path> file = Optional.of(directory.resolve("match.trace"));
        FriendsMatch match = new FriendsMatch(RELAYED, 1, FriendsMatch.with(Settings.TRACE_FILE, file));
        Friend ann = match.join(match.willing("Ann").withSettings(match.settings.with(Settings.TRACE_FILE, file)));
        match.play(1000);
        ann.client.close();
        match.host.close();

        for (String name : List.of("match.trace", "match-2.trace")) {
            // A Volunteer ends with a fingerprint, and then the length and the bytes of the key that opens the grant.
            assertThat(Files.readString(directory.resolve(name), ISO_8859_1))
                    .containsPattern("\\x02\\x5b\\x00\\x00\\x20\\x00[0-9a-f]{32}\\x10\\x00{16}");
        }
    }

    /** Does what only a changed successor would. */
    private static void sendClientsOn(Server<Ledger> server, String code) {
        RoomTable rooms = (RoomTable) ReflectionSupport.tryToReadFieldValue(
                        ReflectionSupport.findFields(
                                        server.getClass(),
                                        field -> field.getType() == RoomTable.class,
                                        HierarchyTraversalMode.TOP_DOWN)
                                .get(0),
                        server)
                .getOrThrow(IllegalStateException::new);
        rooms.find(Room.MAIN).sessions().clients().stream()
                .filter(client -> client.connection().channel().isInvited())
                .forEach(client -> {
                    ExpandableArrayBuffer draft = new ExpandableArrayBuffer();
                    client.send(draft, new Redirect(code).encode(draft));
                });
    }

    private static void migrate(FriendsMatch match) {
        match.play(2000);
        match.hostNode.crash();
        match.play(4000);
        match.successor();
    }

    private static Admission refusing(String name, List<String> seen) {
        return request -> {
            seen.add(request.name() + " " + new String(request.token(), UTF_8));
            return CompletableFuture.completedFuture(
                    request.name().equals(name) ? Admission.Verdict.refuse("No.") : Admission.Verdict.admit());
        };
    }
}
