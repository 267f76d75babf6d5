package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.DEFAULTS;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.internal.wire.CounterOrigin;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A saved world forgets a player only when the host says so. */
class SavedSeatsTest {
    private final List<String> heard = new ArrayList<>();
    private Settings three;

    @BeforeEach
    void nameFiles(@TempDir Path directory) {
        three = DEFAULTS.with(Settings.SAVE_FILE, Optional.of(directory.resolve("world.save")))
                .with(Settings.MAX_PLAYERS, 2)
                .with(Settings.MAX_SEATS, 3);
    }

    @Test
    void throwawayKeysMakeWayAndThenNewcomersAreRefusedUntilTheHostForgetsSomebody() {
        ServerFixture fixture = new ServerFixture(
                new SimulatedNetwork(1),
                ServerOptions.of(three),
                new TextWorld.Rules(),
                CounterOrigin.ZERO,
                new ServerListener<>() {
                    @Override
                    public void onSeatsFull(Room room) {
                        room.absentPlayers().forEach(absent -> heard.add(absent.name()));
                    }
                });
        visit(fixture, ClientOptions.named("Ann"));
        for (int guest = 0; guest < 5; guest++) {
            assertThat(visit(fixture, ClientOptions.named("Guest").withThrowawayKey()))
                    .isPositive();
        }
        visit(fixture, ClientOptions.named("Bob"));
        visit(fixture, ClientOptions.named("Cat"));

        fixture.awaitRefusal(fixture.dial(ClientOptions.named("Dan"))).assertClosed(Reason.FULL, "all 3 are kept");
        fixture.awaitRefusal(fixture.dial(ClientOptions.named("Guest").withThrowawayKey()))
                .assertClosed(Reason.FULL);
        assertThat(heard).containsExactlyInAnyOrder("Ann", "Bob", "Cat");
        assertThat(visit(fixture, ClientOptions.named("Ann"))).isZero();

        fixture.room.forget(2);
        assertThat(visit(fixture, ClientOptions.named("Dan"))).isEqualTo(2);
    }

    @Test
    void moreSeatsLetTheNewcomerIn() {
        ServerFixture first = new ServerFixture(three);
        List.of("Ann", "Bob", "Cat").forEach(name -> visit(first, ClientOptions.named(name)));
        first.server.close();

        ServerFixture fixture = first.restart(ServerOptions.of(three.with(Settings.MAX_SEATS, 4)));
        assertThat(visit(fixture, ClientOptions.named("Dan"))).isEqualTo(3);
        assertThat(visit(fixture, ClientOptions.named("Bob"))).isOne();
        fixture.server.close();

        assertThatThrownBy(() -> first.restart(ServerOptions.of(three)))
                .hasMessageContainingAll("has 4 seats", "remembers player 3");
    }

    @Test
    void aWorldThatIsNotSavedForgetsThrowawayKeysFirstAndThenWhoeverHasBeenAwayLongest() {
        ServerFixture fixture = new ServerFixture(three.with(Settings.SAVE_FILE, Optional.empty()));
        visit(fixture, ClientOptions.named("Ann"));
        visit(fixture, ClientOptions.named("Bob"));
        visit(fixture, ClientOptions.named("Guest").withThrowawayKey());

        assertThat(visit(fixture, ClientOptions.named("Cat"))).isEqualTo(2);
        assertThat(visit(fixture, ClientOptions.named("Dan"))).isZero();
    }

    @Test
    void aClientThatNeverGotIntoTheMatchKeepsNoSeat() {
        ServerFixture fixture = new ServerFixture(three);
        fixture.run(100);
        fixture.network.server().setSimulationDelay(ofSeconds(5));
        fixture.run(100);
        ScenarioClient eve = fixture.dial(ClientOptions.named("Eve"));
        fixture.await(() -> fixture.room.members().size() == 1, ofSeconds(1));
        eve.client.close();
        fixture.run(200);

        assertThat(fixture.room.members()).isEmpty();
        assertThat(fixture.room.absentPlayers()).isEmpty();
        fixture.network.server().setSimulationDelay(ofMillis(1));
        fixture.run(5000);
        assertThat(Stream.of("Ann", "Bob", "Cat").map(name -> visit(fixture, ClientOptions.named(name))))
                .containsExactly(1, 2, 0);
    }

    private static int visit(ServerFixture fixture, ClientOptions options) {
        ScenarioClient visitor = fixture.awaitLive(fixture.dial(options));
        fixture.run(100);
        visitor.client.close();
        fixture.run(100);
        return visitor.client.player();
    }
}
