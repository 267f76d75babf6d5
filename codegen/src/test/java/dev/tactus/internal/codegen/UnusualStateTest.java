package dev.tactus.internal.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.game.Message;
import dev.tactus.game.Simulation;
import dev.tactus.game.State;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import dev.tactus.internal.graph.StateCopier;
import dev.tactus.match.ServerOptions;
import dev.tactus.testing.SimulatedMatch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** Classes that are odd but honest must come back as they were, or be refused. */
class UnusualStateTest {
    static class Piece {
        private int rank;

        int rank() {
            return rank;
        }

        void promote() {
            rank++;
        }
    }

    static final class Pawn extends Piece implements Comparable<Pawn> {
        int id;
        transient int rank;
        transient int cachedReach = -1;

        @Override
        public int compareTo(Pawn other) {
            return Integer.compare(id, other.id);
        }
    }

    record Scaled(boolean on, byte b, short s, char c, int metres, long l, float f, double d, String text, int[] more) {
        Scaled {
            metres *= 1000;
        }
    }

    record Squad(Pawn leader, TreeSet<Pawn> members) {
        Squad {
            members = new TreeSet<>(members);
            if (leader.id == 0) {
                throw new IllegalArgumentException("a leader needs an id");
            }
        }
    }

    record Link(Pawn to) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Link link && link.to.id == to.id;
        }

        @Override
        public int hashCode() {
            return to.id;
        }
    }

    @State
    static final class Board implements Simulation {
        final List<Pawn> pawns = new ArrayList<>();
        final LinkedHashSet<Link> links = new LinkedHashSet<>();
        final TreeSet<Pawn> sorted = new TreeSet<>();
        LinkedHashMap<TreeSet<Pawn>, String> teams = new LinkedHashMap<>();
        List<Pawn> others;
        Scaled scaled;
        Squad squad;
        List<Integer> picked;

        @Override
        public void step(Tick tick) {}
    }

    private final Board board = new Board();
    private final Pawn first = pawn(1);
    private final Pawn second = pawn(2);

    @Test
    void aRecordsConstructorDoesNotChangeItASecondTime() {
        board.scaled = new Scaled(true, (byte) -1, (short) -2, 'c', 3, 4, -0f, Double.NaN, "\uD800", new int[] {5});
        board.squad = new Squad(first, new TreeSet<>(board.pawns));

        for (Board twin : twins()) {
            assertThat(twin.scaled.toString())
                    .startsWith(board.scaled.toString().split("more=", -1)[0]);
            assertThat(twin.scaled.more()).containsExactly(5).isNotSameAs(board.scaled.more());
            assertThat(twin.squad.members()).containsExactlyElementsOf(twin.pawns);
        }
    }

    @Test
    void keysThatHashByAnEntityOrByAnotherSetAreFoundAgain() {
        board.links.addAll(List.of(new Link(first), new Link(second)));
        board.teams.put(new TreeSet<>(List.of(first)), "red");
        board.teams.put(new TreeSet<>(List.of(second)), "blue");

        for (Board twin : twins()) {
            assertThat(twin.pawns).allMatch(pawn -> twin.links.contains(new Link(pawn)));
            assertThat(twin.pawns.stream().map(pawn -> twin.teams.get(new TreeSet<>(List.of(pawn)))))
                    .containsExactly("red", "blue");
        }
    }

    @Test
    void aSetWhoseKeysHaveBecomeEqualIsRefused() {
        board.sorted.addAll(board.pawns);
        second.id = first.id;

        assertThatIllegalStateException().isThrownBy(this::twins).withMessageContaining("would lose elements");
    }

    @Test
    void aMapInAccessOrderIsRefused() {
        board.teams = new LinkedHashMap<>(16, 0.75f, true);

        assertThatIllegalStateException().isThrownBy(() -> States.hash(board)).withMessageContaining("access order");
    }

    @Test
    void aViewIsRefusedAndAListFromAMessageIsNot() {
        record Pick(List<Integer> ids) implements Message {}
        for (List<Pawn> view : List.of(board.pawns.subList(0, 1), Collections.unmodifiableList(board.pawns))) {
            board.others = view;

            assertThatIllegalStateException()
                    .isThrownBy(() -> States.hash(board))
                    .withMessageContaining("a view");
        }
        board.picked = Message.decode(Message.encode(new Pick(List.of(1, 2, 3))), Pick.class)
                .ids();
        for (List<Pawn> own : List.of(List.of(first), Arrays.asList(first), Collections.singletonList(first))) {
            board.others = own;

            assertThat(twins())
                    .allMatch(twin -> twin.others.equals(twin.pawns.subList(0, 1)) && twin.picked.size() == 3);
        }
    }

    @Test
    void aTransientFieldDoesNotHideAnInheritedOneOfItsName() {
        first.promote();

        assertThat(twins()).allMatch(twin -> twin.pawns.get(0).rank() == 1);
    }

    @Test
    void aCopyResetsACacheAsALoadDoes() {
        Board copy = new Board();
        StateCopier copier = new StateCopier(1);
        for (int round = 0; round < 3; round++) {
            copier.copy(board, copy);

            assertThat(copy.pawns).allMatch(pawn -> pawn.cachedReach == -1);
            assertThat(States.hash(copy)).isEqualTo(States.hash(board));
            copy.pawns.forEach(pawn -> pawn.cachedReach = 7);
        }
    }

    @Test
    void aSimulationWithoutBothMethodsOrTheAnnotationCannotBeHosted() {
        Simulation savesOnly = new Simulation() {
            @Override
            public void step(Tick tick) {}

            @Override
            public void save(StateWriter out) {}
        };

        Game<Simulation> game = Game.of("saves-only", 1, setup -> savesOnly);

        assertThatIllegalStateException()
                .isThrownBy(() -> SimulatedMatch.host(game, ServerOptions.of(Settings.defaults()), 1)
                        .close())
                .withMessageContaining("must be marked @State, or have both");
    }

    private Pawn pawn(int id) {
        Pawn pawn = new Pawn();
        pawn.id = id;
        board.pawns.add(pawn);
        return pawn;
    }

    private List<Board> twins() {
        Board copy = new Board();
        new StateCopier(1).copy(board, copy);
        return List.of(copy, States.load(States.snapshot(board), new Board()), States.throughFile(board, new Board()));
    }
}
