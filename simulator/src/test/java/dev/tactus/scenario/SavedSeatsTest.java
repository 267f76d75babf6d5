package dev.tactus.scenario;

import static dev.tactus.scenario.Table.DEFAULTS;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.simnet.Network;
import dev.tactus.internal.wire.Origin;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
    void guestsMakeWayAndThenNewcomersAreRefusedUntilTheHostForgetsSomebody() {
        Table table = new Table(
                new Network(1), ServerOptions.of(three), new World.Rules(), Origin.ZERO, new ServerListener<>() {
                    @Override
                    public void onSeatsFull(Room room) {
                        room.absentPlayers().forEach(absent -> heard.add(absent.name()));
                    }
                });
        visit(table, ClientOptions.named("Ann"));
        for (int guest = 0; guest < 5; guest++) {
            assertThat(visit(table, ClientOptions.named("Guest").asGuest())).isPositive();
        }
        visit(table, ClientOptions.named("Bob"));
        visit(table, ClientOptions.named("Cat"));

        table.refused(table.dial(ClientOptions.named("Dan"))).assertClosed(Reason.FULL, "all 3 are kept");
        table.refused(table.dial(ClientOptions.named("Guest").asGuest())).assertClosed(Reason.FULL);
        assertThat(heard).containsExactlyInAnyOrder("Ann", "Bob", "Cat");
        assertThat(visit(table, ClientOptions.named("Ann"))).isZero();

        table.room.forget(2);
        assertThat(visit(table, ClientOptions.named("Dan"))).isEqualTo(2);
    }

    @Test
    void moreSeatsLetTheNewcomerIn() {
        Table first = new Table(three);
        List.of("Ann", "Bob", "Cat").forEach(name -> visit(first, ClientOptions.named(name)));
        first.server.close();

        Table table = first.restart(ServerOptions.of(three.with(Settings.MAX_SEATS, 4)));
        assertThat(visit(table, ClientOptions.named("Dan"))).isEqualTo(3);
        assertThat(visit(table, ClientOptions.named("Bob"))).isOne();
        table.server.close();

        assertThatThrownBy(() -> first.restart(ServerOptions.of(three)))
                .hasMessageContainingAll("has 4 seats", "remembers player 3");
    }

    @Test
    void aWorldThatIsNotSavedForgetsGuestsFirstAndThenWhoeverHasBeenAwayLongest() {
        Table table = new Table(three.with(Settings.SAVE_FILE, Optional.empty()));
        visit(table, ClientOptions.named("Ann"));
        visit(table, ClientOptions.named("Bob"));
        visit(table, ClientOptions.named("Guest").asGuest());

        assertThat(visit(table, ClientOptions.named("Cat"))).isEqualTo(2);
        assertThat(visit(table, ClientOptions.named("Dan"))).isZero();
    }

    @Test
    void aClientThatNeverGotIntoTheMatchKeepsNoSeat() {
        Table table = new Table(three);
        table.run(100);
        table.network.server().setSimulationDelay(ofSeconds(5));
        table.run(100);
        Player eve = table.dial(ClientOptions.named("Eve"));
        table.await(() -> table.room.members().size() == 1, ofSeconds(1));
        eve.client.close();
        table.run(200);

        assertThat(table.room.members()).isEmpty();
        assertThat(table.room.absentPlayers()).isEmpty();
    }

    private static int visit(Table table, ClientOptions options) {
        Player visitor = table.live(table.dial(options));
        table.run(100);
        visitor.client.close();
        table.run(100);
        return visitor.client.player();
    }
}
