package dev.tactus.arena;

import dev.tactus.game.Event;
import dev.tactus.game.Setup;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Arena's state and rules. A position is the centre of a player or creature, measured from the map's north-west corner
 * in units. A tile is {@link #TILE_UNITS} wide.
 *
 * <p>Players collide with obstacles, trees and each other. Felling a tree scores 1, and of two chops in one tick the
 * earlier wins. A player who leaves blocks nobody, and keeps place and score until the seat is forgotten.
 */
public final class Arena implements Simulation {
    /** The map's width and height. */
    public static final int SIZE_TILES = 128;

    /** The width of a tile. */
    public static final int TILE_UNITS = 256;

    /** How far a player sees in each direction. */
    public static final int VIEW_TILES = 16;

    /** How far from their own tile a player can chop, in each direction. */
    public static final int REACH_TILES = 2;

    /** How many creatures wander. */
    public static final int CREATURES = 64;

    private final InputReader input = new InputReader();

    /**
     * Recent effects, reused so that a rollback that fells the same trees again allocates nothing. Not part of the
     * state.
     */
    private final Effect.@Nullable Felled[] lastFelled = new Effect.Felled[64];

    private final TileMap tileMap;
    private final Creatures creatures;
    private final ArenaPlayers players;
    private final BulkTerrain terrain;
    private long clockNs;

    Arena(Setup setup, int mapBytes) {
        tileMap = new TileMap(setup.random());
        creatures = new Creatures(tileMap, setup.random());
        players = new ArenaPlayers(setup.maxSeats());
        terrain = new BulkTerrain(mapBytes, setup.random().nextLong());
    }

    @Override
    public void step(Tick tick) {
        for (int i = 0; i < tick.eventCount(); i++) {
            apply(tick.event(i), tick);
        }
        players.walk(tileMap, clockNs, tick.lengthNs());
        creatures.wander(tileMap, tick.random(), clockNs, tick.lengthNs());
        clockNs += tick.lengthNs();
        tileMap.regrow(clockNs);
    }

    private void apply(Event event, Tick tick) {
        switch (event.kind()) {
            case JOINED -> players.join(event.player(), tileMap, tick.random());
            case LEFT -> players.leave(event.player());
            case FORGOTTEN -> players.forget(event.player());
            case HELD, CLEARED -> steer(players.get(event.player()), event.payload());
            case COMMAND -> applyCommand(event.player(), event.payload(), tick);
            default -> {}
        }
    }

    private void steer(ArenaPlayer player, DirectBuffer payload) {
        if (input.isWalk(payload)) {
            player.steer(input.dx(), input.dy());
        } else {
            player.steer(0, 0);
        }
    }

    /**
     * Commands from the host do not pass {@link ArenaGame#accepts}, so a payload that cannot be read is ignored here.
     */
    private void applyCommand(int seat, DirectBuffer payload, Tick tick) {
        if (seat != Event.SERVER && input.isChop(payload)) {
            chop(seat, input.column(), input.row(), tick);
            return;
        }
        String line = input.line(payload);
        if (line != null) {
            tick.emit(new Effect.Said(seat, seat == Event.SERVER ? "" : tick.name(seat), line));
        }
    }

    private void chop(int seat, int column, int row, Tick tick) {
        ArenaPlayer player = players.get(seat);
        boolean inReach = player.present
                && Math.abs(player.x / TILE_UNITS - column) <= REACH_TILES
                && Math.abs(player.y / TILE_UNITS - row) <= REACH_TILES;
        if (inReach && tileMap.fell(TileMap.index(column, row), clockNs)) {
            player.score++;
            terrain.changeRandomWord(tick.random());
            tick.emitAtOnce(felled(seat, column, row));
        }
    }

    private Effect.Felled felled(int seat, int column, int row) {
        int slot = (row % 8) * 8 + column % 8;
        Effect.Felled last = lastFelled[slot];
        Effect.Felled effect = last != null && last.player() == seat && last.column() == column && last.row() == row
                ? last
                : new Effect.Felled(seat, column, row);
        lastFelled[slot] = effect;
        return effect;
    }

    @Override
    public void save(StateWriter out) {
        saveAllButTerrain(out);
        terrain.save(out);
    }

    @Override
    public void hash(StateWriter out) {
        saveAllButTerrain(out);
        terrain.hash(out);
    }

    private void saveAllButTerrain(StateWriter out) {
        out.putLong("clockNs", clockNs);
        tileMap.save(out);
        creatures.save(out);
        players.save(out);
    }

    @Override
    public void load(StateReader in) {
        clockNs = in.getLong("clockNs");
        tileMap.load(in);
        creatures.load(in);
        players.load(in);
        terrain.load(in);
    }

    @Override
    public boolean sees(int viewer, int sender) {
        ArenaPlayer one = players.get(viewer);
        ArenaPlayer other = players.get(sender);
        return Math.max(Math.abs(one.x - other.x), Math.abs(one.y - other.y)) <= VIEW_TILES * TILE_UNITS;
    }

    /** What stands on a tile. Beyond the map all is rock. */
    public Tile tile(int column, int row) {
        boolean inside = column >= 0 && column < SIZE_TILES && row >= 0 && row < SIZE_TILES;
        return inside ? tileMap.get(TileMap.index(column, row)) : Tile.ROCK;
    }

    /** Every known player's index is below this. */
    public int seatsUsed() {
        return players.seatsUsed();
    }

    /** Whether a player has a place on the map, present or not. */
    public boolean isKnown(int player) {
        return player >= 0 && player < seatsUsed() && players.get(player).known;
    }

    /** Whether a player is in the match. */
    public boolean isPresent(int player) {
        return isKnown(player) && players.get(player).present;
    }

    /** The x coordinate of a known player. */
    public int x(int player) {
        return known(player).x;
    }

    /** The y coordinate of a known player. */
    public int y(int player) {
        return known(player).y;
    }

    /** The x part of the direction in which a known player last walked: -1, 0 or 1. */
    public int facingX(int player) {
        return known(player).facingX;
    }

    /** The y part of the direction in which a known player last walked: -1, 0 or 1. */
    public int facingY(int player) {
        return known(player).facingY;
    }

    /** How many trees a known player has felled. */
    public int score(int player) {
        return known(player).score;
    }

    /** The x coordinate of one of the {@link #CREATURES}. */
    public int creatureX(int creature) {
        return creatures.x(creature);
    }

    /** The y coordinate of one of the {@link #CREATURES}. */
    public int creatureY(int creature) {
        return creatures.y(creature);
    }

    /** Changes a score outside a step, to put this replica out of sync on purpose. */
    public void corruptScore(int player) {
        known(player).score += 1000;
    }

    private ArenaPlayer known(int player) {
        if (!isKnown(player)) {
            throw new IllegalArgumentException("Arena knows no player " + player);
        }
        return players.get(player);
    }
}
