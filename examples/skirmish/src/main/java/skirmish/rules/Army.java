package skirmish.rules;

/** One player's base, gold and standing orders. */
public final class Army {
    /** The {@link #player} of an army that only the bot commands. No event and no client has this index. */
    static final int NOBODY = Integer.MIN_VALUE;

    public final String name;
    public final Team team;
    public int player;
    public Unit base;
    public int gold = 100;
    public boolean isBot;

    /** Where the soldiers gather. */
    public double rallyX;

    public double rallyY;

    /** The enemy whom all soldiers go for, or null. */
    public Unit focus;

    Army(int player, String name, Team team) {
        this.player = player;
        this.name = name;
        this.team = team;
    }

    public boolean isDefeated() {
        return base.isDead();
    }
}
