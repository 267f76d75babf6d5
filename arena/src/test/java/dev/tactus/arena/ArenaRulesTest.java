package dev.tactus.arena;

import static dev.tactus.arena.Arena.SIZE_TILES;
import static dev.tactus.arena.Arena.TILE_UNITS;
import static dev.tactus.game.Event.Kind.CLEARED;
import static dev.tactus.game.Event.Kind.COMMAND;
import static dev.tactus.game.Event.Kind.FORGOTTEN;
import static dev.tactus.game.Event.Kind.JOINED;
import static dev.tactus.game.Event.Kind.LEFT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.game.Event;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArenaRulesTest {
    private static final int TREE_COLUMN = 30;
    private static final int ROW = 20;

    /** Nothing but grass inside the rim, and one tree. */
    private static ArenaStepper grassWithOneTree(int rate) {
        ArenaStepper stepper = new ArenaStepper(1, rate);
        SavedArenaFields save = SavedArenaFields.saved(stepper.arena);
        ByteBuffer tiles = save.get("land.tiles", ByteBuffer.class);
        for (int row = 1; row < SIZE_TILES - 1; row++) {
            for (int column = 1; column < SIZE_TILES - 1; column++) {
                tiles.put(TileMap.index(column, row), Tile.GRASS.code());
            }
        }
        tiles.put(TileMap.index(TREE_COLUMN, ROW), Tile.TREE.code());
        stepper.arena.load(save);
        return stepper;
    }

    @Test
    void theMapHasItsTreesAndObstaclesAndFollowsTheSeed() {
        Arena arena = new ArenaStepper(7, 60).arena;
        var tiles = IntStream.range(0, TileMap.TILES)
                .mapToObj(i -> arena.tile(i % SIZE_TILES, i / SIZE_TILES))
                .toList();

        assertThat(tiles).filteredOn(Tile.TREE::equals).hasSize(1400);
        assertThat(tiles).contains(Tile.ROCK, Tile.WATER);
        assertThat(SavedArenaFields.hashed(new ArenaStepper(7, 60).arena)).isEqualTo(SavedArenaFields.hashed(arena));
        assertThat(SavedArenaFields.hashed(new ArenaStepper(8, 60).arena)).isNotEqualTo(SavedArenaFields.hashed(arena));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 20, 60, 128, 1000})
    void aPlayerWalksEquallyFastAtAnyTickRate(int rate) {
        ArenaStepper stepper = grassWithOneTree(rate).place(0, 50, 50).place(1, 80, 80);
        int straightFrom = stepper.arena.x(0);
        int diagonalFrom = stepper.arena.y(1);

        stepper.walk(0, 1, 0).walk(1, -1, -1).step(3 * rate);

        assertThat(stepper.arena.x(0) - straightFrom).isEqualTo(15 * TILE_UNITS);
        assertThat(diagonalFrom - stepper.arena.y(1)).isEqualTo(3 * 905);
    }

    @Test
    void aPlayerWalksEquallyFastAcrossChangesOfTheTickRate() {
        ArenaStepper stepper = grassWithOneTree(60).place(0, 50, 50);
        int from = stepper.arena.x(0);

        // A third of a second, two thirds, one and a half, and a half.
        stepper.walk(0, 1, 0)
                .step(20)
                .setRate(9)
                .step(6)
                .setRate(1000)
                .step(1500)
                .setRate(2)
                .step(1);

        assertThat(stepper.arena.x(0) - from).isEqualTo(15 * TILE_UNITS);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 60, 1000})
    void treesAndOtherPlayersStopAPlayer(int rate) {
        ArenaStepper stepper = grassWithOneTree(rate)
                .place(0, TREE_COLUMN - 3, ROW)
                .place(1, 50, 50)
                .place(2, 53, 50);

        stepper.walk(0, 1, 0).walk(1, 1, 0).step(2 * rate);

        assertThat(stepper.arena.x(0)).isEqualTo(TREE_COLUMN * TILE_UNITS - TileMap.BODY_RADIUS);
        assertThat(stepper.arena.x(2) - stepper.arena.x(1)).isBetween(2 * TileMap.BODY_RADIUS, TILE_UNITS);
    }

    @Test
    void aTapBetweenTwoTicksMovesForOneTick() {
        ArenaStepper stepper = grassWithOneTree(20).place(0, 50, 50);
        int from = stepper.arena.x(0);

        stepper.walk(0, 1, 0).walk(0, 0, 0).step(5);

        assertThat(stepper.arena.x(0) - from).isEqualTo(ArenaPlayers.UNITS_PER_SECOND / 20);
    }

    @Test
    void aClearedInputStopsThePlayer() {
        ArenaStepper stepper =
                grassWithOneTree(20).place(0, 50, 50).walk(0, 1, 0).step(5);
        int at = stepper.arena.x(0);

        assertThat(stepper.add(CLEARED, 0).step(5).arena.x(0)).isEqualTo(at);
    }

    @Test
    void theFirstChopInReachScoresAndTheTreeGrowsBack() {
        ArenaStepper stepper = grassWithOneTree(10).place(0, TREE_COLUMN - 3, ROW);
        stepper.place(1, TREE_COLUMN + 2, ROW).place(2, TREE_COLUMN, ROW + 1);

        stepper.chop(0, TREE_COLUMN, ROW).chop(1, TREE_COLUMN, ROW).chop(2, TREE_COLUMN, ROW);
        stepper.step(199);

        assertThat(IntStream.range(0, 3).map(stepper.arena::score)).containsExactly(0, 1, 0);
        assertThat(stepper.effects).containsExactly(new Effect.Felled(1, TREE_COLUMN, ROW));
        assertThat(stepper.arena.tile(TREE_COLUMN, ROW)).isEqualTo(Tile.STUMP);
        assertThat(stepper.step(1).arena.tile(TREE_COLUMN, ROW)).isEqualTo(Tile.TREE);
    }

    @Test
    void aPlayerWalksOutOfATreeOrAPlayerThatTookTheirPlace() {
        ArenaStepper stepper = grassWithOneTree(20).place(0, TREE_COLUMN, ROW).place(1, TREE_COLUMN, ROW);

        stepper.walk(0, 1, 0).step(20);

        assertThat(stepper.arena.x(0) - stepper.arena.x(1)).isEqualTo(ArenaPlayers.UNITS_PER_SECOND);
    }

    @Test
    void anAbsentPlayerKeepsPlaceAndScoreAndBlocksNobodyUntilForgotten() {
        ArenaStepper stepper =
                grassWithOneTree(20).place(0, TREE_COLUMN, ROW + 1).place(1, TREE_COLUMN - 2, ROW + 1);
        int x = stepper.arena.x(0);
        stepper.chop(0, TREE_COLUMN, ROW)
                .walk(0, 0, 1)
                .add(LEFT, 0)
                .walk(1, 1, 0)
                .step(20);
        assertThat(stepper.arena.isPresent(0)).isFalse();
        assertThat(stepper.arena.x(1)).isGreaterThan(x);

        stepper.add(JOINED, 0).step(20);
        assertThat(stepper.arena.x(0)).isEqualTo(x);
        assertThat(stepper.arena.y(0) / TILE_UNITS).isEqualTo(ROW + 1);
        assertThat(stepper.arena.score(0)).isEqualTo(1);

        assertThat(stepper.add(LEFT, 0).add(FORGOTTEN, 0).step(1).arena.isKnown(0))
                .isFalse();
        assertThat(stepper.add(JOINED, 0).step(1).arena.score(0)).isZero();
    }

    @Test
    void aFullRoomSpawnsApartAndNobodyEverEntersRockOrWater() {
        ArenaStepper stepper = new ArenaStepper(3, 4);
        Arena arena = stepper.arena;
        IntStream.range(0, 1024).forEach(player -> stepper.add(JOINED, player));
        stepper.step(1);
        Set<Integer> tiles = new HashSet<>();
        IntStream.range(0, 1024)
                .forEach(p -> tiles.add(TileMap.index(arena.x(p) / TILE_UNITS, arena.y(p) / TILE_UNITS)));
        assertThat(tiles).hasSize(1024);

        SplittableRandom random = new SplittableRandom(3);
        for (int round = 0; round < 30; round++) {
            IntStream.range(0, 1024).forEach(p -> stepper.walk(p, random.nextInt(3) - 1, random.nextInt(3) - 1));
            stepper.step(8);
            assertThat(IntStream.range(0, 1024).filter(p -> !standsInTheOpen(arena, arena.x(p), arena.y(p))))
                    .isEmpty();
            assertThat(IntStream.range(0, Arena.CREATURES)
                            .filter(c -> !standsInTheOpen(arena, arena.creatureX(c), arena.creatureY(c))))
                    .isEmpty();
        }
    }

    private static boolean standsInTheOpen(Arena arena, int x, int y) {
        return IntStream.range(0, 4).allMatch(corner -> {
            int cornerX = x - TileMap.BODY_RADIUS + corner % 2 * (2 * TileMap.BODY_RADIUS - 1);
            int cornerY = y - TileMap.BODY_RADIUS + corner / 2 * (2 * TileMap.BODY_RADIUS - 1);
            return arena.tile(cornerX / TILE_UNITS, cornerY / TILE_UNITS).isOpen();
        });
    }

    @Test
    void creaturesWander() {
        Arena start = new ArenaStepper(5, 60).arena;
        Arena later = new ArenaStepper(5, 60).step(600).arena;

        assertThat(IntStream.range(0, Arena.CREATURES).filter(c -> start.creatureX(c) != later.creatureX(c)))
                .hasSizeGreaterThan(Arena.CREATURES / 2);
    }

    @Test
    void chatArrivesUnchangedAndTheServerCanOnlyTalk() {
        ArenaStepper stepper = grassWithOneTree(60).place(0, 50, 50);
        String line = "<b>%s</b> \"森\" 🌲";

        stepper.add(COMMAND, 0, stepper.inputs.say(line)).add(COMMAND, Event.SERVER, stepper.inputs.say("hello"));
        stepper.chop(Event.SERVER, TREE_COLUMN, ROW).add(COMMAND, Event.SERVER).step(1);

        assertThat(stepper.effects)
                .containsExactly(new Effect.Said(0, "player 0", line), new Effect.Said(Event.SERVER, "", "hello"));
    }

    @Test
    void aPlayerSeesSixteenTilesInEachDirection() {
        Arena arena = new ArenaStepper(1, 60).place(0, 20, 20).place(1, 36, 4).place(2, 20, 37).arena;

        assertThat(List.of(arena.sees(0, 1), arena.sees(1, 0), arena.sees(0, 2)))
                .containsExactly(true, true, false);
    }
}
