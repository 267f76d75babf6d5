package skirmish.rules;

import dev.tactus.game.Tick;

/** A soldier or a base. It refers to its army and its target, and they may refer back to it. */
public final class Unit {
    public static final long RELOAD_NS = 700_000_000;

    /** What orders and the window know a unit by, as a load or a rollback replaces the object. */
    public final int id;

    public final Army army;
    public final Kind kind;
    public double x;
    public double y;
    public int health;

    /** The enemy that it fights, or null. */
    public Unit target;

    /** The time until it can strike again. */
    public long reloadNs;

    Unit(int id, Army army, Kind kind, double x, double y) {
        this.id = id;
        this.army = army;
        this.kind = kind;
        this.x = x;
        this.y = y;
        health = kind.health;
    }

    void act(Tick tick) {
        double stride = kind.speed * tick.lengthNs() / 1e9;
        reloadNs = Math.max(0, reloadNs - tick.lengthNs());
        if (target == null) {
            if (distanceTo(army.rallyX, army.rallyY) > 35) {
                walk(army.rallyX, army.rallyY, stride);
            }
        } else if (gapTo(target) > kind.range) {
            walk(target.x, target.y, stride);
        } else if (reloadNs == 0) {
            target.health -= kind.damage + tick.random().nextInt(-3, 4);
            reloadNs = RELOAD_NS;
        }
    }

    /** Steps out of another unit's way. */
    void avoid(Unit other) {
        double overlap = -gapTo(other);
        if (overlap > 0 && kind != Kind.BASE) {
            walk(other.x, other.y, -overlap / 2);
        }
    }

    private void walk(double towardsX, double towardsY, double stride) {
        double share = stride / Math.max(1, distanceTo(towardsX, towardsY));
        x = Math.max(0, Math.min(Battle.WIDTH, x + (towardsX - x) * share));
        y = Math.max(0, Math.min(Battle.HEIGHT, y + (towardsY - y) * share));
    }

    double gapTo(Unit other) {
        return distanceTo(other.x, other.y) - kind.radius - other.kind.radius;
    }

    // Math.sqrt gives the same bits on every machine. Math.hypot does not promise that.
    double distanceTo(double otherX, double otherY) {
        return Math.sqrt((otherX - x) * (otherX - x) + (otherY - y) * (otherY - y));
    }

    boolean isDead() {
        return health <= 0;
    }
}
