package dev.tactus.internal.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.tactus.game.RenamedFrom;
import dev.tactus.game.Simulation;
import dev.tactus.game.State;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

class OldSaveTest {
    private interface Still extends Simulation {
        @Override
        default void step(Tick tick) {}
    }

    @State
    static final class First implements Still {
        enum Team {
            RED,
            BLUE,
            GREEN
        }

        record Spot(int x, int y) {}

        static final class Soldier {
            int health = 5;
            Team team = Team.BLUE;
            Spot spot = new Spot(1, 2);
            Soldier friend;
            int[] path;
            String motto = "dropped";
        }

        Soldier dropped = new Soldier();
        int[] droppedPath = {4, 5};
        final List<Soldier> soldiers = new ArrayList<>(List.of(new Soldier(), dropped));
        final int[] scores = {1, 2};
        int gold = 9;
        int level = 3;

        First() {
            dropped.friend = soldiers.get(0);
            soldiers.forEach(soldier -> soldier.path = droppedPath);
        }
    }

    @State
    static final class Second implements Still {
        enum Team {
            @RenamedFrom("BLUE")
            NAVY,
            RED
        }

        @RenamedFrom("Spot")
        record Place(@RenamedFrom("y") long north, int x, int floor, List<String> notes) {}

        @RenamedFrom("Soldier")
        static final class Unit {
            final int id;
            int mana = 100;
            List<String> items = new ArrayList<>();

            @RenamedFrom({"life", "health"})
            int hp;

            int[] path;
            Unit friend;
            Place spot;
            Team team;

            Unit(int id) {
                this.id = id;
            }
        }

        double level;
        long gold;
        String weather = "fair";
        final int[] scores = {7, 7, 7};

        @RenamedFrom("soldiers")
        final ArrayDeque<Unit> units = new ArrayDeque<>();
    }

    @State
    static final class Retyped implements Still {
        String gold;
    }

    @State
    static final class Strict implements Still {
        static final class Soldier {
            final Strict world;

            Soldier(Strict world) {
                this.world = Objects.requireNonNull(world);
            }
        }

        Soldier dropped;
    }

    @Test
    void fieldsAreFoundByNameAndAddedOnesHaveTheirDefaults() {
        Second loaded = States.throughFile(new First(), new Second());
        Second.Unit first = loaded.units.getFirst();
        Second.Unit last = loaded.units.getLast();

        assertThat(List.of(loaded.gold, loaded.level, loaded.weather)).isEqualTo(List.of(9L, 3.0, "fair"));
        assertThat(loaded.scores).containsExactly(1, 2, 7);
        assertThat(List.of(first.hp, first.mana)).containsExactly(5, 100);
        assertThat(first.items).isEmpty();
        assertThat(first.items).isNotSameAs(last.items);
        assertThat(first.team).isEqualTo(Second.Team.NAVY);
        assertThat(first.spot).isEqualTo(new Second.Place(2, 1, 0, List.of()));
    }

    @Test
    void whatWasFirstMentionedInADroppedFieldIsStillFoundAndShared() {
        Second loaded = States.throughFile(new First(), new Second());

        assertThat(loaded.units.getLast().friend).isSameAs(loaded.units.getFirst());
        assertThat(loaded.units.getFirst().path).containsExactly(4, 5).isSameAs(loaded.units.getLast().path);
    }

    @Test
    void theFieldsThatAreDroppedAreLoggedOnce() {
        List<String> lines = new ArrayList<>();
        Logger logger = Logger.getLogger("dev.tactus.internal.graph.FileSource");
        logger.setFilter(line -> !lines.add(line.getMessage()));
        try {
            States.throughFile(States.throughFile(new First(), new Second()), new Second());
        } finally {
            logger.setFilter(null);
        }

        assertThat(lines)
                .singleElement()
                .asString()
                .endsWith("@RenamedFrom: First.dropped, First.droppedPath, Soldier.motto");
    }

    @Test
    void whatCannotBeLoadedIsNamedWithTheCure() {
        First green = new First();
        green.dropped.team = First.Team.GREEN;
        Still byHand = new Still() {
            @Override
            public void save(StateWriter out) {
                out.putInt("gold", 1);
            }
        };

        assertThatIllegalStateException()
                .isThrownBy(() -> States.throughFile(green, new Second()))
                .withMessageContainingAll("Soldier.team has GREEN", "@RenamedFrom(\"GREEN\")");
        assertThatIllegalStateException()
                .isThrownBy(() -> States.throughFile(new First(), new Retyped()))
                .withMessageContainingAll("First.gold was saved as another type", "another name");
        assertThatIllegalStateException()
                .isThrownBy(() -> States.throughFile(new First(), new Strict()))
                .withMessageContainingAll("lacks Soldier.world", "constructor without parameters");
        assertThatIllegalStateException()
                .isThrownBy(() -> States.throughFile(byHand, new Second()))
                .withMessageContaining("in.version()");
    }
}
