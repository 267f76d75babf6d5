package zoo;

import dev.tactus.game.AfterLoad;
import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Message;
import dev.tactus.game.RenamedFrom;
import dev.tactus.game.Simulation;
import dev.tactus.game.State;
import dev.tactus.game.Tick;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A game of all that a shrinker would remove, merge or rename without the keep rules. */
@State
final class Zoo implements Simulation {
    static final Game<Zoo> GAME = Game.of("zoo", 1, setup -> new Zoo()).withCommands(Order.class);

    sealed interface Order extends Message {}

    record Feed(@Nullable String note, List<Food> food, int[] grams) implements Order {}

    /** Only the host makes this, so in the visitor only reflection does. */
    @RenamedFrom("Deliver")
    record Delivery(Depot.Shelf.Crate crate) implements Order {}

    sealed interface Food {}

    record Hay(Depot.Grade grade) implements Food {}

    /** Used for nothing but the names of what it holds. */
    static final class Depot {
        enum Grade {
            FAIR,
            NEVER_NAMED
        }

        static final class Shelf {
            record Crate(long neverRead, List<@Nullable Tag> tags) {}

            record OnlyTag() implements Tag {}
        }
    }

    sealed interface Tag {}

    private abstract static class Animal {
        private long neverRead;
        Animal friend;
    }

    private static final class Goat extends Animal {
        private final EnumMap<Mood, Place> seen = new EnumMap<>(Mood.class);
        private transient int legs;

        @AfterLoad
        private void grow() {
            legs = 4;
        }
    }

    private enum Mood {
        CALM,
        NEVER_NAMED
    }

    private record Place(int x, long neverRead) {}

    private final List<Animal> animals = new ArrayList<>();
    int feeds;
    int deliveries;
    private long legs;

    @Override
    public void step(Tick tick) {
        for (Event event : tick.events()) {
            Order order = event.command(Order.class);
            feeds += order instanceof Feed feed && feed.note() == null
                    ? feed.food().size()
                    : 0;
            deliveries += order instanceof Delivery ? 1 : 0;
        }
        if (animals.size() < 50) {
            Goat goat = new Goat();
            goat.grow();
            goat.seen.put(Mood.CALM, new Place(tick.random().nextInt(9), animals.size()));
            ((Animal) goat).neverRead = tick.random().nextInt(1000);
            goat.friend = animals.isEmpty() ? goat : animals.get(0);
            animals.add(goat);
        }
        legs += ((Goat) animals.get(0).friend).legs;
    }
}
