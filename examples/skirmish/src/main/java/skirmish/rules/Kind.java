package skirmish.rules;

/** What a unit is. Lengths are in the units of {@link Battle#WIDTH}, and speeds in those a second. */
public enum Kind {
    BASE(0, 1200, 12, 110, 0, 24),
    KNIGHT(30, 120, 16, 6, 70, 9),
    ARCHER(40, 55, 13, 100, 55, 7);

    public final int cost;
    public final int health;
    public final int damage;
    public final int range;
    public final int speed;
    public final int radius;

    Kind(int cost, int health, int damage, int range, int speed, int radius) {
        this.cost = cost;
        this.health = health;
        this.damage = damage;
        this.range = range;
        this.speed = speed;
        this.radius = radius;
    }
}
