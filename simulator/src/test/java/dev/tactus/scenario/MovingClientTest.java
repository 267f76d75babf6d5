package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.CLEAN;
import static dev.tactus.scenario.ServerFixture.DEFAULTS;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Status.Phase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MovingClientTest {
    @Test
    void ticksComeAgainWithinAFifthOfASecond() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");

        for (int move = 0; move < 20; move++) {
            fixture.run(1000 + move);
            long missed = fixture.room.tick() + 1;
            ann.node.changeAddress();
            fixture.await(() -> ann.client.tick() >= missed, ofMillis(200));
        }

        fixture.assertAgree(ann);
        assertThat(ann.phases).doesNotContain(Phase.RECONNECTING);
    }

    @Test
    void commandsAreAppliedOnceAndInOrderThroughMovesAndLoss() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann", CLEAN.withLoss(0.1));

        for (String command : ScenarioClient.numbered("command ", 30)) {
            ann.node.changeAddress();
            ann.send(command);
            fixture.run(400);
        }

        fixture.assertAgree(ann);
        assertThat(fixture.log.commands()).isEqualTo(ScenarioClient.numbered("command ", 30));
        assertThat(ann.client.count(Counter.RECONNECTS)).isZero();
    }

    @Test
    void aMoveToAPathThatDropsLargeDatagramsEndsTheChannelInSeconds() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");
        ScenarioClient bob = fixture.join("Bob");

        fixture.network.setLargestDatagram(ann.node, fixture.network.server(), 1151);
        ann.node.changeAddress();
        bob.node.changeAddress();

        fixture.await(() -> ann.phases.contains(Phase.RECONNECTING), ofSeconds(6));
        fixture.assertAgree(bob);
        assertThat(bob.phases).doesNotContain(Phase.RECONNECTING);
    }

    /** The short delays fall into the opening of the bulk channel, and around its ticket. */
    @ParameterizedTest
    @ValueSource(ints = {0, 20, 40, 60, 80, 100, 120, 140, 160, 180, 200, 400})
    void aDownloadGoesOnWheneverTheClientMoves(int delayMs) {
        ServerFixture fixture = new ServerFixture(DEFAULTS, 1 << 20);
        ScenarioClient ann = fixture.dial(ClientOptions.named("Ann"));
        fixture.await(() -> ann.node.channels() == 2, ofSeconds(5));
        fixture.run(delayMs);

        ann.node.changeAddress();

        fixture.await(ann::isLive, ofSeconds(5));
        assertThat(ann.client.count(Counter.RECONNECTS)).isZero();
    }
}
