package dev.tactus.arena.rival;

import dev.tactus.arena.Arena;
import dev.tactus.match.Client;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.agrona.CloseHelper;

/**
 * Bots that seek out the first other player and fell the trees around them, so that a large map does not feel empty.
 * Each has a client of its own. One thread runs them all.
 */
public final class Rivals implements AutoCloseable {
    private static final List<String> NAMES =
            List.of("Alder", "Birch", "Cedar", "Hazel", "Juniper", "Maple", "Rowan", "Willow");

    private final List<Rival> rivals = new ArrayList<>();
    private final BitSet seats = new BitSet();
    private final SplittableRandom random;
    private final Function<String, Client<Arena>> join;

    /**
     * An empty group.
     *
     * @param join makes a client for a name; one that predicts steers around corners best
     */
    public Rivals(long seed, Function<String, Client<Arena>> join) {
        this.random = new SplittableRandom(seed);
        this.join = join;
    }

    /** Lets one more bot join. */
    public void add(long nowNs) {
        int round = rivals.size() / NAMES.size();
        String name = NAMES.get(rivals.size() % NAMES.size()) + (round == 0 ? "" : " " + (round + 1));
        rivals.add(new Rival(join.apply(name), random.split(), nowNs));
    }

    /** Polls every bot and lets it move. Call it about once a tick. It throws what a client's poll throws. */
    public void play(long nowNs) {
        seats.clear();
        for (Rival rival : rivals) {
            rival.client.poll();
            if (rival.isPlaying()) {
                seats.set(rival.client.player());
            }
        }
        for (Rival rival : rivals) {
            if (rival.isPlaying()) {
                rival.play(company(rival.client), nowNs);
            }
        }
    }

    private int company(Client<Arena> client) {
        Arena state = client.state();
        for (int player = 0; player < state.seatsUsed(); player++) {
            if (state.isPresent(player) && !seats.get(player)) {
                return player;
            }
        }
        return client.player();
    }

    /** Makes every bot leave. */
    @Override
    public void close() {
        CloseHelper.closeAll(rivals.stream().map(rival -> rival.client).toList());
    }
}
