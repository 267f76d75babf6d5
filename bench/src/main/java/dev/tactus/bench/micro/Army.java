package dev.tactus.bench.micro;

import dev.tactus.game.Simulation;
import dev.tactus.game.State;
import dev.tactus.game.Tick;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Units that refer to each other, as generated state. It is public, with public fields, so that Kryo is at its best. */
@State
public final class Army implements Simulation {
    /** What a unit does. */
    public enum Stance {
        HOLD,
        MARCH,
        FIGHT
    }

    /** One entity. Its id is its index, which is the cheapest way for hand-written code to refer to it. */
    public static final class Soldier {
        public int id;
        public int owner;
        public long x;
        public long y;
        public int health;
        public float heading;
        public Stance stance = Stance.HOLD;
        public @Nullable Soldier target;
    }

    public List<Soldier> soldiers = new ArrayList<>();

    /** An army in which three soldiers in four have a random target. */
    static Army of(int size) {
        SplittableRandom random = new SplittableRandom(1);
        Army army = new Army();
        for (int id = 0; id < size; id++) {
            army.soldiers.add(new Soldier());
            army.soldiers.get(id).id = id;
        }
        for (Soldier soldier : army.soldiers) {
            soldier.owner = random.nextInt(8);
            soldier.x = random.nextLong();
            soldier.y = random.nextLong();
            soldier.health = random.nextInt(100);
            soldier.heading = random.nextFloat();
            soldier.stance = Stance.values()[random.nextInt(3)];
            soldier.target = random.nextInt(4) == 0 ? null : army.soldiers.get(random.nextInt(size));
        }
        return army;
    }

    @Override
    public void step(Tick tick) {}
}
