package dev.tactus.arena;

import static dev.tactus.arena.Arena.REACH_TILES;
import static dev.tactus.arena.Arena.SIZE_TILES;
import static dev.tactus.arena.Arena.TILE_UNITS;

import java.util.List;
import java.util.SplittableRandom;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A bot's inputs and their times: about 10 changes of direction and 5 commands a second, as a Poisson process. Times
 * and sizes depend on the seed alone, so a benchmark can give the same load to something other than Tactus.
 */
public final class BotScript {
    private static final double MEAN_GAP_NS = 1e9 / 15;
    private static final int CHOPS_PER_LINE = 50;
    private static final List<String> LINES = List.of("Timber!", "That one is mine", "Good game", "Où est la forêt ?");

    private final InputWriter writer = new InputWriter();
    private final SplittableRandom random;
    private long dueNs;
    private boolean command;

    /** An index into the 3 x 3 grid of directions, from 0 to 8. The centre, 4, stands still. */
    private int direction = 4;

    /** A script whose first input is due a random time after {@code startNs}. */
    public BotScript(long seed, long startNs) {
        random = new SplittableRandom(seed);
        dueNs = startNs;
        advance();
    }

    /** When the next input is due. */
    public long dueNs() {
        return dueNs;
    }

    /** Whether the next input is a command, and not a held input. */
    public boolean isCommand() {
        return command;
    }

    /**
     * Encodes the input that is due and schedules the next. The buffer is valid until the next call.
     *
     * @param arena where to look for a tree; without it, chops go anywhere
     */
    public DirectBuffer take(@Nullable Arena arena, int player) {
        DirectBuffer payload = command ? command(arena, player) : walk();
        advance();
        return payload;
    }

    /** The held input that stands still. */
    public DirectBuffer standStill() {
        return writer.walk(0, 0);
    }

    private void advance() {
        dueNs += (long) (-StrictMath.log(1 - random.nextDouble()) * MEAN_GAP_NS);
        command = random.nextInt(3) == 0;
    }

    private DirectBuffer walk() {
        direction = (direction + 1 + random.nextInt(8)) % 9;
        return writer.walk(direction % 3 - 1, direction / 3 - 1);
    }

    private DirectBuffer command(@Nullable Arena arena, int player) {
        if (random.nextInt(CHOPS_PER_LINE) == 0) {
            return writer.say(LINES.get(random.nextInt(LINES.size())));
        }
        int anywhere = random.nextInt(TileMap.TILES);
        if (arena != null && arena.isKnown(player)) {
            int ownColumn = arena.x(player) / TILE_UNITS;
            int ownRow = arena.y(player) / TILE_UNITS;
            for (int row = ownRow - REACH_TILES; row <= ownRow + REACH_TILES; row++) {
                for (int column = ownColumn - REACH_TILES; column <= ownColumn + REACH_TILES; column++) {
                    if (arena.tile(column, row) == Tile.TREE) {
                        return writer.chop(column, row);
                    }
                }
            }
        }
        return writer.chop(anywhere % SIZE_TILES, anywhere / SIZE_TILES);
    }
}
