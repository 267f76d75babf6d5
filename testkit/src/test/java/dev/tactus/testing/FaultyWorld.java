package dev.tactus.testing;

import dev.tactus.game.Copyable;
import dev.tactus.game.Dice;
import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A small game that is sound, unless it is given one fault. Most faults first show at tick {@link #BAD_TICK}. */
class FaultyWorld implements Simulation {
    enum Fault {
        NONE,
        UNSAVED_FIELD,
        SWAPPED_LOAD,
        SHORT_LOAD,
        STALE_LOAD,
        STALE_CACHE,
        CLOCK,
        STATIC_FIELD,
        CHANGING_SAVE,
        IDENTITY_MAP,
        ENUM_MAP,
        EXP,
        LOCALE,
        THROWS,
        ENDS,
        UNEQUAL_EFFECT,
        PARTIAL_COPY,
        SHARING_COPY,
        UNCOPIED_CACHE,
        PARTIAL_HASH,
        STALE_DIGEST
    }

    enum Ore {
        IRON,
        TIN,
        GOLD,
        COAL,
        SALT,
        LEAD,
        ZINC,
        CLAY,
        JADE,
        OPAL
    }

    static final int BAD_TICK = 37;

    private static long made;

    final Fault fault;
    final List<Integer> carts = new ArrayList<>();
    long[] dug = new long[4];
    long stone;
    int fuse;
    int blasts;
    double heat;

    /** Follows from {@link #carts}. */
    int cartCount;

    @Nullable
    Dice dice;

    FaultyWorld(Fault fault) {
        this.fault = fault;
    }

    static Game<FaultyWorld> game(Fault fault) {
        boolean fast = fault == Fault.NONE || fault.compareTo(Fault.PARTIAL_COPY) >= 0;
        return Game.of("quarry", 1, setup -> fast ? new Fast(fault) : new FaultyWorld(fault));
    }

    @Override
    public void step(Tick tick) {
        dice = tick.random();
        for (Event event : tick.events()) {
            if (event.kind() == Event.Kind.COMMAND) {
                dig(dice.nextInt(dug.length), event.payload().capacity() + 1);
                if (event.payload().capacity() < 2) {
                    carts.add(event.player());
                    cartCount++;
                }
            }
        }
        stone += cartCount;
        if (++fuse == BAD_TICK) {
            fuse = 0;
            blasts++;
            tick.emitAtOnce(fault == Fault.UNEQUAL_EFFECT ? new int[] {blasts} : List.of(blasts));
            blast(tick);
        }
    }

    void dig(int pit, int depth) {
        dug[pit] += depth;
    }

    private void blast(Tick tick) {
        switch (fault) {
            case CLOCK -> stone += System.nanoTime();
            case STATIC_FIELD -> stone += made++;
            case IDENTITY_MAP -> haul(ore -> new Object());
            case ENUM_MAP -> haul(ore -> ore);
            case EXP -> {
                for (int i = 1; i < 500; i++) {
                    heat += Math.exp(i / 97.0) * 0x1p40 % 1;
                }
            }
            case LOCALE -> stone += "IRON".toLowerCase(Locale.getDefault()).charAt(0);
            case THROWS -> throw new IllegalStateException("cave-in");
            case ENDS -> tick.end(new byte[0]);
            default -> heat += StrictMath.exp(blasts);
        }
    }

    private void haul(Function<Ore, Object> key) {
        Map<Object, Integer> prices = new HashMap<>();
        Arrays.stream(Ore.values()).forEach(ore -> prices.put(key.apply(ore), ore.ordinal()));
        prices.values().forEach(price -> stone = stone * 31 + price);
    }

    @Override
    public void save(StateWriter out) {
        saveAllButPits(out, blasts);
        out.putLongs("dug", dug, 0, dug.length);
        stone += fault == Fault.CHANGING_SAVE && blasts > 0 ? 1 : 0;
    }

    final void saveAllButPits(StateWriter out, int shownBlasts) {
        out.putInt("blasts", shownBlasts);
        out.putInt("fuse", fault == Fault.UNSAVED_FIELD ? 0 : fuse);
        out.putLong("stone", stone);
        out.putDouble("heat", heat);
        out.putInt("cartCount", carts.size());
        for (int i = 0; i < carts.size(); i++) {
            out.begin("carts", i);
            out.putInt("owner", carts.get(i));
            out.end();
        }
    }

    @Override
    public void load(StateReader in) {
        int first = in.getInt("blasts");
        int second = in.getInt("fuse");
        blasts = fault == Fault.SWAPPED_LOAD ? second : first;
        if (fault != Fault.UNSAVED_FIELD) {
            fuse = fault == Fault.SWAPPED_LOAD ? first : second;
        }
        stone = in.getLong("stone");
        heat = in.getDouble("heat");
        if (fault != Fault.STALE_LOAD) {
            carts.clear();
        }
        cartCount = fault == Fault.STALE_CACHE ? cartCount : 0;
        for (int left = in.getInt("cartCount"); left > 0; left--) {
            carts.add(in.getInt("owner"));
            cartCount++;
        }
        in.getLongs("dug", dug, 0, dug.length - (fault == Fault.SHORT_LOAD ? 1 : 0));
    }

    /** The same game with a copy and a hash of its own. */
    static final class Fast extends FaultyWorld implements Copyable<Fast> {
        private long digest;

        Fast(Fault fault) {
            super(fault);
        }

        @Override
        void dig(int pit, int depth) {
            super.dig(pit, depth);
            digest += (long) depth << (16 * pit);
        }

        @Override
        public void load(StateReader in) {
            super.load(in);
            if (fault != Fault.STALE_DIGEST) {
                digest = dug[0] + (dug[1] << 16) + (dug[2] << 32) + (dug[3] << 48);
            }
        }

        @Override
        public void hash(StateWriter out) {
            saveAllButPits(out, fault == Fault.PARTIAL_HASH ? 0 : blasts);
            out.putLong("digest", digest);
        }

        @Override
        public void copyFrom(Fast other) {
            blasts = fault == Fault.PARTIAL_COPY ? blasts : other.blasts;
            fuse = other.fuse;
            stone = other.stone;
            heat = other.heat;
            carts.clear();
            carts.addAll(other.carts);
            cartCount = fault == Fault.UNCOPIED_CACHE ? cartCount : other.cartCount;
            dug = fault == Fault.SHARING_COPY ? other.dug : other.dug.clone();
            digest = other.digest;
        }
    }
}
