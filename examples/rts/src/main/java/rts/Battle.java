package rts;

import dev.tactus.game.Copyable;
import dev.tactus.game.Dice;
import dev.tactus.game.Event;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import dev.tactus.math.Fixed;
import org.agrona.DirectBuffer;

/**
 * Four armies of 2,500 units. A player commands the army of their index, so a fifth shares the first. A destroyed unit
 * is replaced at home, and the first army to destroy 2,500 wins.
 */
public final class Battle implements Copyable<Battle> {
    /** The effect to draw an explosion for. */
    public record Destroyed(int unit, int by) {}

    public static final int ARMIES = 4;
    public static final int ARMY_SIZE = 2500;
    public static final int METRES_PER_SECOND = 8;

    private static final int FULL_HEALTH = 100;
    private static final long RELOAD_NS = 500_000_000;

    /** Each unit looks for enemies in one tick of so many, which spreads the work. */
    private static final int TICKS_PER_LOOK = 16;

    /** Turning by this angle from one place to the next fills a disc evenly, as in a sunflower. */
    private static final long GOLDEN_ANGLE = Fixed.multiply(Fixed.PI, Fixed.of(3) - Fixed.sqrt(Fixed.of(5)));

    private final Units units = new Units();
    private final Ground ground = new Ground();
    private final int[] scores = new int[ARMIES];
    private final Radar radar = new Radar(units);

    Battle(Dice dice) {
        ground.scatterRocks(dice);
        for (int unit = 0; unit < Units.COUNT; unit++) {
            spawn(unit);
        }
    }

    @Override
    public void step(Tick tick) {
        for (Event event : tick.events()) {
            if (event.kind() == Event.Kind.COMMAND && event.player() != Event.SERVER) {
                obey(event.player() % ARMIES, event.payload());
            }
        }
        radar.sweep();
        for (int unit = (int) (tick.number() % TICKS_PER_LOOK); unit < Units.COUNT; unit += TICKS_PER_LOOK) {
            look(unit);
        }
        long stride = Fixed.ratio(METRES_PER_SECOND * tick.lengthNs(), 1_000_000_000);
        long nowNs = tick.timeNs();
        for (int unit = 0; unit < Units.COUNT; unit++) {
            if (units.target[unit] == Units.NOBODY) {
                march(unit, stride);
            } else if (nowNs >= units.reloadedNs[unit]) {
                fire(unit, tick);
            }
        }
    }

    private void obey(int army, DirectBuffer command) {
        Order order = Order.of(command.getByte(0));
        for (int i = 0; i < Order.unitCount(command); i++) {
            int unit = army * ARMY_SIZE + Order.unit(command, i);
            long radius = Fixed.sqrt(Fixed.of(i));
            long x = Ground.inside(Fixed.of(Order.x(command)) + Fixed.multiply(radius, Fixed.cos(i * GOLDEN_ANGLE)));
            long y = Ground.inside(Fixed.of(Order.y(command)) + Fixed.multiply(radius, Fixed.sin(i * GOLDEN_ANGLE)));
            long heading = Fixed.atan2(y - units.y[unit], x - units.x[unit]);
            units.order[unit] = (byte) order.ordinal();
            units.target[unit] = Units.NOBODY;
            units.goalX[unit] = x;
            units.goalY[unit] = y;
            units.heading[unit] = heading;
            units.courseX[unit] = Fixed.cos(heading);
            units.courseY[unit] = Fixed.sin(heading);
        }
    }

    private void look(int unit) {
        if (units.target[unit] == Units.NOBODY && order(unit) != Order.MOVE) {
            units.target[unit] = radar.findEnemy(unit);
        }
    }

    private void march(int unit, long fullStride) {
        if (order(unit) == Order.STOP) {
            return;
        }
        long x = units.x[unit];
        long y = units.y[unit];
        long stride = fullStride - fullStride * ground.roughness(x, y) / (Ground.ROUGHEST + 1);
        if (Math.abs(units.goalX[unit] - x) <= stride && Math.abs(units.goalY[unit] - y) <= stride) {
            units.x[unit] = units.goalX[unit];
            units.y[unit] = units.goalY[unit];
            units.order[unit] = (byte) Order.STOP.ordinal();
        } else {
            units.x[unit] = Ground.inside(x + Fixed.multiply(units.courseX[unit], stride));
            units.y[unit] = Ground.inside(y + Fixed.multiply(units.courseY[unit], stride));
        }
    }

    private void fire(int unit, Tick tick) {
        int enemy = units.target[unit];
        if (!radar.isInRange(unit, enemy)) {
            units.target[unit] = Units.NOBODY;
            return;
        }
        units.heading[unit] = Fixed.atan2(units.y[enemy] - units.y[unit], units.x[enemy] - units.x[unit]);
        units.reloadedNs[unit] = tick.timeNs() + RELOAD_NS;
        units.health[enemy] -= 10 + tick.random().nextInt(10) + Math.min(10, units.kills[unit]);
        if (units.health[enemy] <= 0) {
            tick.emitAtOnce(new Destroyed(enemy, unit));
            ground.addWreck(units.x[enemy], units.y[enemy]);
            spawn(enemy);
            units.kills[unit]++;
            if (++scores[Units.army(unit)] == ARMY_SIZE) {
                tick.end(new byte[] {(byte) Units.army(unit)});
            }
        }
    }

    /** Each army's home is a square of 50 by 50 units, 2 metres apart, in one quarter of the map. */
    private void spawn(int unit) {
        int army = Units.army(unit);
        int place = unit % ARMY_SIZE;
        units.x[unit] = Fixed.of(136 + army % 2 * 140 + place % 50 * 2);
        units.y[unit] = Fixed.of(136 + army / 2 * 140 + place / 50 * 2);
        units.health[unit] = FULL_HEALTH;
        units.kills[unit] = 0;
        units.target[unit] = Units.NOBODY;
        units.order[unit] = (byte) Order.STOP.ordinal();
    }

    @Override
    public void save(StateWriter out) {
        out.putInts("scores", scores, 0, ARMIES);
        units.save(out);
        out.putBytes("roughness", ground.roughness, 0, ground.roughness.length);
    }

    @Override
    public void load(StateReader in) {
        in.getInts("scores", scores, 0, ARMIES);
        units.load(in);
        in.getBytes("roughness", ground.roughness, 0, ground.roughness.length);
    }

    @Override
    public void copyFrom(Battle other) {
        System.arraycopy(other.scores, 0, scores, 0, ARMIES);
        units.copyFrom(other.units);
        System.arraycopy(other.ground.roughness, 0, ground.roughness, 0, ground.roughness.length);
    }

    /** How many units an army has destroyed. */
    public int score(int army) {
        return scores[army];
    }

    /** Where a unit is, in metres. Army a has the units from a times {@link #ARMY_SIZE} on. */
    public double x(int unit) {
        return Fixed.toDouble(units.x[unit]);
    }

    /** As {@link #x}. */
    public double y(int unit) {
        return Fixed.toDouble(units.y[unit]);
    }

    /** Where a unit's gun points, in radians. */
    public double heading(int unit) {
        return Fixed.toDouble(units.heading[unit]);
    }

    /** What a unit is doing. */
    public Order order(int unit) {
        return Order.of(units.order[unit]);
    }
}
