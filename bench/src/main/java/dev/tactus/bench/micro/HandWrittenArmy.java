package dev.tactus.bench.micro;

import dev.tactus.bench.micro.Army.Soldier;
import dev.tactus.game.StateWriter;
import java.util.List;

/** The save and the copy that a careful programmer would write for an {@link Army}. */
final class HandWrittenArmy {
    private HandWrittenArmy() {}

    static void save(Army army, StateWriter out) {
        List<Soldier> soldiers = army.soldiers;
        out.putInt("count", soldiers.size());
        for (int i = 0; i < soldiers.size(); i++) {
            Soldier soldier = soldiers.get(i);
            out.begin("soldiers", i);
            out.putInt("id", soldier.id);
            out.putInt("owner", soldier.owner);
            out.putLong("x", soldier.x);
            out.putLong("y", soldier.y);
            out.putInt("health", soldier.health);
            out.putFloat("heading", soldier.heading);
            out.putEnum("stance", soldier.stance);
            out.putInt("target", soldier.target == null ? -1 : soldier.target.id);
            out.end();
        }
    }

    static void copy(Army source, Army target) {
        List<Soldier> originals = source.soldiers;
        List<Soldier> copies = target.soldiers;
        while (copies.size() > originals.size()) {
            copies.remove(copies.size() - 1);
        }
        while (copies.size() < originals.size()) {
            copies.add(new Soldier());
        }
        for (int i = 0; i < originals.size(); i++) {
            Soldier from = originals.get(i);
            Soldier to = copies.get(i);
            to.id = from.id;
            to.owner = from.owner;
            to.x = from.x;
            to.y = from.y;
            to.health = from.health;
            to.heading = from.heading;
            to.stance = from.stance;
            to.target = from.target == null ? null : copies.get(from.target.id);
        }
    }
}
