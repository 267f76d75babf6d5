package skirmish.rules;

import dev.tactus.game.Dice;
import dev.tactus.game.Event;
import dev.tactus.game.Simulation;
import dev.tactus.game.State;
import dev.tactus.game.Tick;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Two teams of armies, and the team that loses its last base loses. The fields, and all that they lead to, are the
 * state. Only {@link #step} changes them.
 */
@State
public final class Battle implements Simulation {
    public static final int WIDTH = 960;
    public static final int HEIGHT = 480;
    public static final int MAX_SOLDIERS = 20;

    private static final int GOLD_PER_SECOND = 12;
    private static final int SIGHT = 130;

    /** Where a team's bases stand, in order of joining. A player who finds them all taken watches. */
    private static final List<Integer> BASE_ROWS = List.of(190, 300, 80, 410);

    public final List<Army> armies = new ArrayList<>();
    public final List<Unit> units = new ArrayList<>();
    private int nextId;

    @Override
    public void step(Tick tick) {
        for (Event event : tick.events()) {
            Army army = armyOf(event.player());
            if (army == null) {
                if (event.kind() == Event.Kind.JOINED) {
                    enlist(event.player(), tick.name(event.player()), event.joinData(Team.class));
                }
            } else if (event.kind() == Event.Kind.COMMAND) {
                obey(army, event.command(Order.class), tick.random());
            } else if (event.kind() == Event.Kind.FORGOTTEN) {
                army.player = Army.NOBODY; // the index may go to somebody else
            }
        }
        for (Team team : Team.values()) {
            if (armiesOf(team).findAny().isEmpty()) {
                enlist(Army.NOBODY, "Computer", team);
            }
        }
        for (Army army : armies) {
            manage(army, tick);
        }
        fight(tick);
        if (survivors().size() < 2) {
            tick.end(new Result(survivors()));
        }
    }

    private void enlist(int player, String name, Team team) {
        int row = (int) armiesOf(team).count();
        if (row < BASE_ROWS.size()) {
            Army army = new Army(player, name, team);
            army.base = new Unit(nextId++, army, Kind.BASE, team == Team.RED ? 70 : WIDTH - 70, BASE_ROWS.get(row));
            army.rallyX = team == Team.RED ? 190 : WIDTH - 190;
            army.rallyY = army.base.y;
            armies.add(army);
            units.add(army.base);
        }
    }

    /** An order is well-formed, but may not fit the state: its sender saw an earlier one, or cheats. */
    private void obey(Army army, Order order, Dice dice) {
        if (order instanceof Order.Train train) {
            if (!army.isDefeated() && army.gold >= train.kind().cost && soldiers(army) < MAX_SOLDIERS) {
                army.gold -= train.kind().cost;
                double x = army.base.x + (army.team == Team.RED ? 36 : -36);
                units.add(new Unit(nextId++, army, train.kind(), x, army.base.y + dice.nextDouble(-20, 20)));
            }
        } else if (order instanceof Order.March march) {
            army.rallyX = march.x();
            army.rallyY = march.y();
            army.focus = null;
        } else if (order instanceof Order.Attack attack) {
            for (Unit unit : units) {
                if (unit.id == attack.unit() && unit.army.team != army.team) {
                    army.focus = unit;
                }
            }
        } else if (order instanceof Order.Surrender) {
            army.base.health = 0;
        }
    }

    private void manage(Army army, Tick tick) {
        // True for a player who has left, and within a second for one whose link is down.
        army.isBot = !tick.isConnected(army.player);
        if (tick.number() % tick.rate() == 0 && !army.isDefeated()) {
            army.gold += GOLD_PER_SECOND;
            if (army.isBot) {
                obey(army, Bot.decide(this, army, tick.random()), tick.random());
            }
        }
    }

    private void fight(Tick tick) {
        for (Unit unit : units) {
            boolean isOrdered = unit.army.focus != null && unit.kind != Kind.BASE;
            unit.target = isOrdered ? unit.army.focus : nearestEnemy(unit.army.team, unit.x, unit.y, SIGHT);
            unit.act(tick);
            for (Unit other : units) {
                if (other != unit) {
                    unit.avoid(other);
                }
            }
        }
        units.removeIf(unit -> unit.isDead() || unit.army.isDefeated());
        for (Army army : armies) {
            if (army.focus != null && !units.contains(army.focus)) {
                army.focus = null;
            }
        }
    }

    /** The enemy of a team that is nearest to a place, or null if none is within reach. */
    public Unit nearestEnemy(Team team, double x, double y, double reach) {
        Unit nearest = null;
        double least = reach;
        for (Unit unit : units) {
            double distance = unit.distanceTo(x, y) - unit.kind.radius;
            if (unit.army.team != team && distance < least) {
                nearest = unit;
                least = distance;
            }
        }
        return nearest;
    }

    /** A player's army, or null if they have none. */
    public Army armyOf(int player) {
        return armies.stream().filter(army -> army.player == player).findFirst().orElse(null);
    }

    public long soldiers(Army army) {
        return units.stream()
                .filter(unit -> unit.army == army && unit.kind != Kind.BASE)
                .count();
    }

    /** The teams that have a base. */
    public List<Team> survivors() {
        return Stream.of(Team.values())
                .filter(team -> !armiesOf(team).allMatch(Army::isDefeated))
                .toList();
    }

    private Stream<Army> armiesOf(Team team) {
        return armies.stream().filter(army -> army.team == team);
    }
}
