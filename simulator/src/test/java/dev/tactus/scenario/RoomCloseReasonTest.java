package dev.tactus.scenario;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.game.Reason;
import dev.tactus.match.Room;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a client is told of a room that is opening or closing. */
class RoomCloseReasonTest {
    private final MultiRoomFixture multiRoom = new MultiRoomFixture(ServerFixture.DEFAULTS);

    @Test
    void aRoomThatIsSlowToOpenIsNotReadyAndALaterTryGetsIn() {
        multiRoom.fixture.network.server().setSimulationDelay(ofSeconds(12));
        ScenarioClient early = multiRoom.dial("Ada", "red");
        multiRoom.fixture.await(early::isClosed, ofSeconds(11));
        early.assertClosed(Reason.ROOM_NOT_READY, "Try again");

        multiRoom.fixture.network.server().setSimulationDelay(Duration.ZERO);
        multiRoom.fixture.run(15_000);

        assertThat(multiRoom.join("Ada", "red").isLive()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.2, 0.25, 0.3, 0.35, 0.4})
    void theEndReachesALossyClientWhenItsRoomClosesAtOnce(double loss) {
        ScenarioClient ada = multiRoom.join("Ada", "red");
        Room red = multiRoom.room("red");
        ada.node.down().set(ada.node.down().conditions().withLoss(loss));

        // Fill several packets, so that the goodbye could overtake the last of them.
        for (int i = 0; i < 3; i++) {
            red.send(new byte[4000]);
        }
        red.end(TextWorld.bytes("over"));
        multiRoom.fixture.await(() -> red.phase() == Room.Phase.ENDED, ofSeconds(1));
        red.close();

        multiRoom.fixture.awaitRefusal(ada).assertClosed(Reason.ROOM_CLOSED);
        assertThat(ada.log.results).containsExactly("over");
    }

    @Test
    void aServerThatShutsDownSaysSoInEveryRoom() {
        ScenarioClient ada = multiRoom.join("Ada", "red");

        multiRoom.server.close();

        multiRoom.fixture.awaitRefusal(ada).assertClosed(Reason.SERVER_CLOSED);
    }
}
