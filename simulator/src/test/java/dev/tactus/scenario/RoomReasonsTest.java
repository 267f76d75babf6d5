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
class RoomReasonsTest {
    private final House house = new House(Table.DEFAULTS);

    @Test
    void aRoomThatIsSlowToOpenIsNotReadyAndALaterTryGetsIn() {
        house.table.network.server().setSimulationDelay(ofSeconds(12));
        Player early = house.dial("Ada", "red");
        house.table.await(early::isClosed, ofSeconds(11));
        early.assertClosed(Reason.ROOM_NOT_READY, "Try again");

        house.table.network.server().setSimulationDelay(Duration.ZERO);
        house.table.run(15_000);

        assertThat(house.seat("Ada", "red").isLive()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.2, 0.25, 0.3, 0.35, 0.4})
    void theEndReachesALossyClientWhenItsRoomClosesAtOnce(double loss) {
        Player ada = house.seat("Ada", "red");
        Room red = house.room("red");
        ada.node.down().set(ada.node.down().conditions().withLoss(loss));

        // Several packets, so that the goodbye could get through before the last of them.
        for (int i = 0; i < 3; i++) {
            red.send(new byte[4000]);
        }
        red.end(World.bytes("over"));
        house.table.await(() -> red.phase() == Room.Phase.ENDED, ofSeconds(1));
        red.close();

        house.table.refused(ada).assertClosed(Reason.ROOM_CLOSED);
        assertThat(ada.log.results).containsExactly("over");
    }

    @Test
    void aServerThatShutsDownSaysSoInEveryRoom() {
        Player ada = house.seat("Ada", "red");

        house.server.close();

        house.table.refused(ada).assertClosed(Reason.SERVER_CLOSED);
    }
}
