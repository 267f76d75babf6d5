package dev.tactus.internal.codegen;

import dev.tactus.game.AfterLoad;
import dev.tactus.game.Simulation;
import dev.tactus.game.State;
import dev.tactus.game.Tick;
import dev.tactus.internal.codegen.other.Building;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A state with every kind of field, which a seed changes at random. */
@State
final class Realm implements Simulation {
    enum Mood {
        CALM,
        ANGRY {},
        AFRAID
    }

    sealed interface Order {}

    record Attack(Unit target, float range) implements Order {}

    record Patrol(List<Point> stops, int[] waits) implements Order {}

    record Then(Order first, @Nullable Order second) implements Order {}

    enum Plain implements Order {
        IDLE,
        FLEE
    }

    static final class Script implements Order {
        int line;
    }

    private record Point(int x, double y, String label) implements Comparable<Point> {
        @Override
        public int compareTo(Point other) {
            return Integer.compare(x, other.x);
        }
    }

    sealed interface Option<T> {}

    record Some<V>(V value) implements Option<V> {}

    record None<V>() implements Option<V> {}

    static class Unit implements Comparable<Unit> {
        private final int id;
        boolean alive = true;
        byte level;
        short armour;
        char badge;
        long gold;
        float speed;
        private double mass;
        String name;
        Mood mood;
        Order order;
        int[] path;

        @Nullable
        Unit target;

        Unit(int id) {
            this.id = id;
        }

        @Override
        public int compareTo(Unit other) {
            return Integer.compare(id, other.id);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Unit unit && unit.id == id;
        }

        @Override
        public int hashCode() {
            return id;
        }
    }

    private static final class Tank extends Unit {
        private final Realm realm;
        private final Box<Point> aim = new Box<>();

        Tank(int id, Realm realm) {
            super(id);
            this.realm = realm;
        }
    }

    static final class Fort extends Building<Unit> {}

    static final class Box<T> {
        T content;
        List<? extends T> more;
    }

    final List<Unit> units = new ArrayList<>();
    final Unit[][] grid = new Unit[2][3];
    final LinkedHashMap<Unit, List<Unit>> escorts = new LinkedHashMap<>();
    final NavigableMap<Point, String> signs = new TreeMap<>();
    final EnumMap<Mood, Long> counts = new EnumMap<>(Mood.class);
    final LinkedHashSet<Unit> selected = new LinkedHashSet<>();
    final TreeSet<Unit> ranked = new TreeSet<>();
    final EnumSet<Mood> moods = EnumSet.noneOf(Mood.class);
    final Deque<Order> queue = new ArrayDeque<>();
    final LinkedList<Integer> numbers = new LinkedList<>();
    final Box<Unit> box = new Box<>();
    final boolean[] flags = new boolean[3];
    final byte[] bytes = new byte[3];
    final short[] shorts = new short[3];
    final char[] chars = new char[3];
    final long[] longs = new long[3];
    final float[] floats = new float[3];
    final double[][] doubles = new double[2][2];
    Building<Unit> fort = new Fort();
    Option<Unit> chosen = new None<>();
    List<Unit> reserve;
    Boolean flag;
    Character letter;
    Float ratio;
    int nextId;
    transient int rebuiltCount = -1;

    @AfterLoad
    private void rebuild() {
        rebuiltCount = units.size();
    }

    @Override
    public void step(Tick tick) {
        tick.events().forEach(event -> change(new Random(tick.random().nextLong()), 2));
    }

    void change(Random random, int times) {
        for (int i = 0; i < times; i++) {
            if (units.size() > 12 || (units.size() > 1 && random.nextInt(4) == 0)) {
                remove(units.remove(random.nextInt(units.size())));
            }
            Unit added = random.nextBoolean() ? new Unit(nextId++) : new Tank(nextId++, this);
            units.add(random.nextInt(units.size() + 1), added);
            change(anyUnit(random), random);
            changeCollections(random);
            changeOthers(random);
        }
    }

    private void remove(Unit dead) {
        dead.alive = false;
        dead.target = null;
        dead.order = null;
        escorts.remove(dead);
        selected.remove(dead);
        ranked.remove(dead);
    }

    private void change(Unit unit, Random random) {
        unit.level = (byte) random.nextInt();
        unit.armour = (short) random.nextInt();
        unit.badge = (char) random.nextInt();
        unit.gold = random.nextLong();
        unit.speed = random.nextFloat();
        unit.mass = random.nextDouble();
        unit.name = random.nextBoolean() ? null : "Zoë " + random.nextInt(9);
        unit.mood = random.nextBoolean() ? null : anyMood(random);
        unit.target = random.nextInt(4) == 0 ? null : anyUnit(random);
        unit.order = anyOrder(random);
        unit.path = random.nextBoolean() ? anyUnit(random).path : new int[random.nextInt(4)];
        if (unit.path != null && unit.path.length > 0) {
            unit.path[0]++;
        }
        if (unit instanceof Tank tank) {
            tank.aim.content = anyPoint(random);
            tank.realm.longs[1]++;
        }
    }

    private void changeCollections(Random random) {
        escorts.put(anyUnit(random), random.nextBoolean() ? units : List.of(anyUnit(random)));
        signs.put(anyPoint(random), random.nextBoolean() ? null : "sign");
        counts.merge(anyMood(random), 1L, Long::sum);
        selected.add(anyUnit(random));
        ranked.add(anyUnit(random));
        moods.add(anyMood(random));
        moods.remove(anyMood(random));
        queue.add(anyOrder(random));
        numbers.add(random.nextBoolean() ? null : random.nextInt());
        if (queue.size() > 3) {
            queue.remove();
            numbers.remove();
        }
    }

    private void changeOthers(Random random) {
        int at = random.nextInt(3);
        grid[random.nextInt(2)][at] = anyUnit(random);
        flags[at] ^= true;
        bytes[at]++;
        shorts[at]--;
        chars[at]++;
        floats[at] = random.nextFloat();
        doubles[1][at % 2] = random.nextDouble();
        box.content = anyUnit(random);
        box.more = random.nextBoolean() ? List.of() : units;
        reserve = random.nextBoolean() ? null : units;
        chosen = random.nextBoolean() ? new None<>() : new Some<>(anyUnit(random));
        fort = new Fort();
        fort.raise(at, anyUnit(random));
        fort.owner = anyUnit(random);
        flag = at == 0 ? null : at == 1;
        letter = at == 1 ? null : 'x';
        ratio = at == 2 ? null : 0.5f;
    }

    private Order anyOrder(Random random) {
        return switch (random.nextInt(5)) {
            case 0 -> new Attack(anyUnit(random), random.nextFloat());
            case 1 -> new Patrol(List.of(anyPoint(random)), new int[] {random.nextInt()});
            case 2 -> new Then(anyOrder(random), random.nextBoolean() ? null : anyOrder(random));
            case 3 -> new Script();
            default -> Plain.values()[random.nextInt(2)];
        };
    }

    private Unit anyUnit(Random random) {
        return units.get(random.nextInt(units.size()));
    }

    private static Mood anyMood(Random random) {
        return Mood.values()[random.nextInt(3)];
    }

    private static Point anyPoint(Random random) {
        return new Point(random.nextInt(5), random.nextDouble(), "here");
    }
}
