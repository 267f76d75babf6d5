package dev.tactus.arena.opponent;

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
public final class OpponentBots implements AutoCloseable {
    private static final List<String> NAMES =
            List.of("Alder", "Birch", "Cedar", "Hazel", "Juniper", "Maple", "Rowan", "Willow");

    private final List<OpponentBot> bots = new ArrayList<>();
    private final BitSet seats = new BitSet();
    private final SplittableRandom random;
    private final Function<String, Client<Arena>> join;

    /**
     * An empty group.
     *
     * @param join makes a client for a name; one that predicts steers around corners best
     */
    public OpponentBots(long seed, Function<String, Client<Arena>> join) {
        this.random = new SplittableRandom(seed);
        this.join = join;
    }

    /** Lets one more bot join. */
    public void add(long nowNs) {
        int round = bots.size() / NAMES.size();
        String name = NAMES.get(bots.size() % NAMES.size()) + (round == 0 ? "" : " " + (round + 1));
        bots.add(new OpponentBot(join.apply(name), random.split(), nowNs));
    }

    /** Polls every bot and lets it move. Call it about once a tick. It throws what a client's poll throws. */
    public void play(long nowNs) {
        seats.clear();
        for (OpponentBot bot : bots) {
            bot.client.poll();
            if (bot.isPlaying()) {
                seats.set(bot.client.player());
            }
        }
        for (OpponentBot bot : bots) {
            if (bot.isPlaying()) {
                bot.play(playerToFollow(bot.client), nowNs);
            }
        }
    }

    private int playerToFollow(Client<Arena> client) {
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
        CloseHelper.closeAll(bots.stream().map(bot -> bot.client).toList());
    }
}
