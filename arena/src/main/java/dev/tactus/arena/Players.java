package dev.tactus.arena;

import dev.tactus.game.Dice;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import java.util.Arrays;

/** Every seat: coming, going and walking. */
final class Players {
    static final int UNITS_PER_SECOND = 5 * Arena.TILE_UNITS;

    /** Among 1,024 players a draw hits somebody one time in four. After this many, overlapping is allowed. */
    private static final int SPAWN_DRAWS = 64;

    private final Pace pace = new Pace(UNITS_PER_SECOND);
    private final Crowd crowd = new Crowd();
    private final Player[] seats;

    /** No seat from here on has been used, so loops stop here. */
    private int seatsUsed;

    Players(int maxSeats) {
        seats = new Player[maxSeats];
        Arrays.setAll(seats, seat -> new Player());
    }

    int seatsUsed() {
        return seatsUsed;
    }

    Player get(int seat) {
        return seats[seat];
    }

    void join(int seat, Land land, Dice dice) {
        leave(seat);
        Player player = seats[seat];
        if (!player.known) {
            int draws = 0;
            do {
                player.spawn(land.randomGrass(dice));
            } while (crowd.isTaken(player.x, player.y) && ++draws < SPAWN_DRAWS);
        }
        player.present = true;
        crowd.add(player);
        seatsUsed = Math.max(seatsUsed, seat + 1);
    }

    void leave(int seat) {
        Player player = seats[seat];
        if (player.present) {
            crowd.remove(player);
        }
        player.present = false;
        player.pressed = false;
        player.steer(0, 0);
    }

    void forget(int seat) {
        leave(seat);
        seats[seat].known = false;
    }

    void walk(Land land, long startNs, long lengthNs) {
        pace.beginTick(startNs, lengthNs);
        for (int seat = 0; seat < seatsUsed; seat++) {
            Player player = seats[seat];
            // A tap that began and ended between two ticks still moves the player for one.
            if (player.pressed || player.dx != 0 || player.dy != 0) {
                player.pressed = false;
                if (player.present) {
                    walk(player, land);
                }
            }
        }
    }

    private void walk(Player player, Land land) {
        crowd.remove(player);
        for (int left = pace.distance(player.facingX, player.facingY); left > 0; left -= Pace.STRIDE) {
            int stride = Math.min(left, Pace.STRIDE);
            moveUnlessBlocked(player, land.slideX(player.x, player.y, player.facingX * stride), player.y);
            moveUnlessBlocked(player, player.x, land.slideY(player.x, player.y, player.facingY * stride));
        }
        crowd.add(player);
    }

    private void moveUnlessBlocked(Player player, int x, int y) {
        if ((x != player.x || y != player.y) && !crowd.isBlocked(player.x, player.y, x, y)) {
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
        seatsUsed = Bounds.check("seatsUsed", in.getInt("seatsUsed"), 0, seats.length);
        for (int seat = 0; seat < seatsUsed; seat++) {
            Player player = seats[seat];
            in.begin("players", seat);
            player.known = in.getBoolean("known");
            if (player.known) {
                player.load(in);
            }
            in.end();
            if (player.present) {
                crowd.add(player);
            }
        }
    }
}
