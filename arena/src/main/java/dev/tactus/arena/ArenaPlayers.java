package dev.tactus.arena;

import dev.tactus.game.Dice;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import java.util.Arrays;

/** The players of all seats, with the rules for joining, leaving and walking. */
final class ArenaPlayers {
    static final int UNITS_PER_SECOND = 5 * Arena.TILE_UNITS;

    /**
     * How many random tiles are tried before a player may spawn on another. With 1,024 players, one try in four fails.
     */
    private static final int SPAWN_DRAWS = 64;

    private final TickDistance tickDistance = new TickDistance(UNITS_PER_SECOND);
    private final CollisionGrid collisionGrid = new CollisionGrid();
    private final ArenaPlayer[] seats;

    /** One more than the highest seat that was ever used, so that loops can skip the rest. */
    private int seatsUsed;

    ArenaPlayers(int maxSeats) {
        seats = new ArenaPlayer[maxSeats];
        Arrays.setAll(seats, seat -> new ArenaPlayer());
    }

    int seatsUsed() {
        return seatsUsed;
    }

    ArenaPlayer get(int seat) {
        return seats[seat];
    }

    void join(int seat, TileMap tileMap, Dice dice) {
        leave(seat);
        ArenaPlayer player = seats[seat];
        if (!player.known) {
            int draws = 0;
            do {
                player.spawn(tileMap.randomGrass(dice));
            } while (collisionGrid.isTaken(player.x, player.y) && ++draws < SPAWN_DRAWS);
        }
        player.present = true;
        collisionGrid.add(player);
        seatsUsed = Math.max(seatsUsed, seat + 1);
    }

    void leave(int seat) {
        ArenaPlayer player = seats[seat];
        if (player.present) {
            collisionGrid.remove(player);
        }
        player.present = false;
        player.pressed = false;
        player.steer(0, 0);
    }

    void forget(int seat) {
        leave(seat);
        seats[seat].known = false;
    }

    void walk(TileMap tileMap, long startNs, long lengthNs) {
        tickDistance.beginTick(startNs, lengthNs);
        for (int seat = 0; seat < seatsUsed; seat++) {
            ArenaPlayer player = seats[seat];
            // A tap that began and ended between two ticks still moves the player for one.
            if (player.pressed || player.dx != 0 || player.dy != 0) {
                player.pressed = false;
                if (player.present) {
                    walk(player, tileMap);
                }
            }
        }
    }

    private void walk(ArenaPlayer player, TileMap tileMap) {
        collisionGrid.remove(player);
        for (int left = tickDistance.distance(player.facingX, player.facingY); left > 0; left -= TickDistance.STRIDE) {
            int stride = Math.min(left, TickDistance.STRIDE);
            moveUnlessBlocked(player, tileMap.slideX(player.x, player.y, player.facingX * stride), player.y);
            moveUnlessBlocked(player, player.x, tileMap.slideY(player.x, player.y, player.facingY * stride));
        }
        collisionGrid.add(player);
    }

    private void moveUnlessBlocked(ArenaPlayer player, int x, int y) {
        if ((x != player.x || y != player.y) && !collisionGrid.isBlocked(player.x, player.y, x, y)) {
            player.x = x;
            player.y = y;
        }
    }

    void save(StateWriter out) {
        out.putInt("seatsUsed", seatsUsed);
        for (int seat = 0; seat < seatsUsed; seat++) {
            out.begin("players", seat);
            out.putBoolean("known", seats[seat].known);
            if (seats[seat].known) {
                seats[seat].save(out);
            }
            out.end();
        }
    }

    void load(StateReader in) {
        for (int seat = 0; seat < seatsUsed; seat++) {
            forget(seat);
        }
        seatsUsed = StateBounds.check("seatsUsed", in.getInt("seatsUsed"), 0, seats.length);
        for (int seat = 0; seat < seatsUsed; seat++) {
            ArenaPlayer player = seats[seat];
            in.begin("players", seat);
            player.known = in.getBoolean("known");
            if (player.known) {
                player.load(in);
            }
            in.end();
            if (player.present) {
                collisionGrid.add(player);
            }
        }
    }
}
