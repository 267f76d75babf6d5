package dev.tactus.migration;

import static dev.tactus.migration.FriendsMatch.Way.LAN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Event;
import dev.tactus.game.Reason;
import dev.tactus.match.ServerOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On a LAN, a willing client whose own cable is pulled cannot tell that from its host's death, and hosts by itself. */
class LoneSuccessorTest {
    @Test
    void itDoesNotTakeTheMatchFromAHostWhoseOtherPlayersAreAway() {
        FriendsMatch match = new FriendsMatch(LAN);
        Friend ann = match.joinWilling("Ann").get(0);
        Friend bob = match.join(match.player("Bob"));
        match.kill(match.join(match.player("Cy")));

        unplug(match, ann, 4000);

        match.assertWhole();
        assertThat(match.supersessions).isZero();
        assertThat(bob.hostChanges).isEmpty();
    }

    @Test
    void itReturnsWithThousandsOfInputs() {
        FriendsMatch match = new FriendsMatch(LAN);
        Friend ann = match.joinWilling("Ann", "Bob").get(0);

        ann.node.setCut(true);
        match.play(3000);
        for (int frame = 0; frame < 600; frame++) {
            ann.act();
            ann.act();
            match.network.run(ofMillis(16));
        }
        ann.node.setCut(false);
        match.play(8000);

        match.assertWhole();
        assertThat(ann.hosts()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 310})
    void itReturnsWithItsCommandsAfterItsSeatHasTimedOut(int seconds) {
        FriendsMatch match = new FriendsMatch(
                LAN,
                1,
                options -> options.withSettings(options.settings()
                        .with(Settings.TIMEOUT_SEAT, ofSeconds(6))
                        .with(Settings.TICK_RATE, 10)));
        Friend ann = match.joinWilling("Ann").get(0);
        Friend bob = match.join(match.player("Bob"));

        ann.node.setCut(true);
        match.play(4000);
        match.network.run(ofSeconds(seconds));
        unplug(match, ann, 200);
        match.network.run(ofSeconds(3));

        assertThat(ann.client.serverFingerprint()).hasValue(match.host.fingerprint());
        assertThat(bob.client.confirmedState().of(ann.client.player(), Event.Kind.COMMAND))
                .isEqualTo(List.copyOf(ann.sent.get(0).values()));
    }

    @Test
    void itKeepsWhatItHasPlayedIfTheHostWasAloneForAsLong() {
        FriendsMatch match = new FriendsMatch(LAN, 1, FriendsMatch.with(Settings.TIMEOUT_SEAT, ofSeconds(5)));
        Friend ann = match.joinWilling("Ann").get(0);

        unplug(match, ann, 8000);

        assertThat(ann.hosts()).isTrue();
        assertThat(ann.hostChanges).hasSize(1);
    }

    @Test
    void itFindsOutThatItWasKickedMeanwhile() {
        FriendsMatch match = new FriendsMatch(LAN);
        Friend ann = match.joinWilling("Ann", "Bob").get(0);
        ann.node.setCut(true);
        match.play(3000);

        match.host.room().kick(ann.client.player(), "Out.");
        unplug(match, ann, 2000);

        assertThat(ann.client.status().reason()).isEqualTo(Reason.KICKED);
        assertThat(ann.hosts()).isFalse();
    }

    @Test
    void itFollowsTheOthersIntoTheirNextMatch() {
        FriendsMatch match = new FriendsMatch(LAN);
        Friend ann = match.joinWilling("Ann", "Bob").get(0);
        ann.node.setCut(true);
        match.play(3000);

        match.host.room().start(new byte[0]);
        unplug(match, ann, 2000);

        assertThat(ann.client.status().isLive()).isTrue();
        assertThat(ann.client.serverFingerprint()).hasValue(match.host.fingerprint());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itsWorldTakesThePlaceOfAnEarlierSaveOnlyIfTheHostWasGone(boolean isHostGone, @TempDir Path directory) {
        FriendsMatch match = new FriendsMatch(LAN);
        ServerOptions saving = ServerOptions.of(
                FriendsMatch.DEFAULTS.with(Settings.SAVE_FILE, Optional.of(directory.resolve("world.save"))));
        assertThat(visit(saving, "earlier")).contains("0 JOINED earlier");
        Friend ann = match.join(match.player("Ann").asSuccessor(saving));
        match.join(match.player("Bob"));
        match.play(1000);

        if (isHostGone) {
            match.hostNode.crash();
        }
        unplug(match, ann, 4000);
        ann.client.close();

        List<String> reopened = visit(saving, "later");
        assertThat(reopened.contains("0 JOINED earlier")).isEqualTo(!isHostGone);
        assertThat(reopened.contains("0 COMMAND c0")).isEqualTo(isHostGone);
    }

    /** Opens a saved world, has one player join it, and returns its lines. */
    private static List<String> visit(ServerOptions saving, String joinData) {
        FriendsMatch match = new FriendsMatch(LAN, joinData.hashCode(), options -> saving);
        Friend visitor = match.join(match.player(joinData).withJoinData(joinData.getBytes(UTF_8)));
        match.host.close();
        return visitor.client.confirmedState().lines;
    }

    private static void unplug(FriendsMatch match, Friend friend, long millis) {
        friend.node.setCut(true);
        match.play(millis);
        friend.node.setCut(false);
        match.play(6000);
    }
}
