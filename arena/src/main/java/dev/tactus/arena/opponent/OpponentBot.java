package dev.tactus.arena.opponent;

import static dev.tactus.arena.Arena.TILE_UNITS;

import dev.tactus.arena.Arena;
import dev.tactus.arena.InputWriter;
import dev.tactus.arena.Tile;
import dev.tactus.arena.opponent.PathFinder.Heading;
import dev.tactus.match.Client;
import java.util.List;
import java.util.SplittableRandom;
import org.agrona.DirectBuffer;

/** One bot: it picks a tree near somebody, points at it, walks there, fells it and rests. */
final class OpponentBot {
    private static final long MS = 1_000_000;
    private static final int RANGE_TILES = 11;
    private static final int DRAWS = 200;
    private static final long STUCK_NS = 1200 * MS;
    private static final long DODGE_NS = 300 * MS;
    private static final int TREES_PER_CHAT_LINE = 9;
    private static final List<String> CHAT_LINES = List.of(
            "Timber!",
            "That one was mine all along.",
            "Mind the sheep.",
            "Too slow!",
            "They do grow back, you know.",
            "Fine day for it.",
            "Has anybody seen my other axe?");

    final Client<Arena> client;
    private final SplittableRandom random;
    private final InputWriter inputs = new InputWriter();
    private final PathFinder pathFinder = new PathFinder();
    private boolean hasGoal;
    private int column;
    private int row;
    private int fewestSteps;
    private long lastProgressNs;
    private long busyUntilNs;

    OpponentBot(Client<Arena> client, SplittableRandom random, long nowNs) {
        this.client = client;
        this.random = random;
        busyUntilNs = nowNs;
    }

    boolean isPlaying() {
        return client.status().isLive() && client.state().isPresent(client.player());
    }

    /** Makes the bot's next move. It looks for trees around the player {@code near}, who must be present. */
    void play(int near, long nowNs) {
        if (nowNs - busyUntilNs < 0) {
            return;
        }
        Arena state = client.state();
        int apart = Math.max(Math.abs(state.x(near) / TILE_UNITS - column), Math.abs(state.y(near) / TILE_UNITS - row));
        if (!hasGoal || state.tile(column, row) != Tile.TREE || apart > 2 * RANGE_TILES) {
            chooseTree(state, near, nowNs);
            return;
        }
        int x = state.x(client.player());
        int y = state.y(client.player());
        int steps = pathFinder.stepsFrom(x, y);
        if (steps < fewestSteps) {
            fewestSteps = steps;
            lastProgressNs = nowNs;
        }
        if (Math.abs(x / TILE_UNITS - column) <= 1 && Math.abs(y / TILE_UNITS - row) <= 1) {
            fell(nowNs);
        } else if (nowNs - lastProgressNs < STUCK_NS) {
            steer(pathFinder.headingFrom(x, y));
        } else {
            // A player is in the way, or a tree has grown back.
            steer(new Heading(random.nextInt(-1, 2), random.nextInt(-1, 2)));
            hasGoal = false;
            busyUntilNs = nowNs + DODGE_NS;
        }
    }

    private void chooseTree(Arena state, int near, long nowNs) {
        steer(Heading.STILL);
        hasGoal = false;
        for (int draw = 0; draw < DRAWS && !hasGoal; draw++) {
            column = state.x(near) / TILE_UNITS + random.nextInt(-RANGE_TILES, RANGE_TILES + 1);
            row = state.y(near) / TILE_UNITS + random.nextInt(-RANGE_TILES, RANGE_TILES + 1);
            hasGoal = state.tile(column, row) == Tile.TREE;
        }
        busyUntilNs = nowNs + random.nextLong(200, 700) * MS;
        if (hasGoal) {
            pathFinder.setGoal(state, column, row);
            fewestSteps = PathFinder.UNREACHED;
            lastProgressNs = busyUntilNs;
            DirectBuffer cursor = inputs.point(column * TILE_UNITS + TILE_UNITS / 2, row * TILE_UNITS);
            client.signal(cursor, 0, cursor.capacity());
        }
    }

    private void fell(long nowNs) {
        steer(Heading.STILL);
        send(inputs.chop(column, row));
        client.signal(new byte[0]);
        if (random.nextInt(TREES_PER_CHAT_LINE) == 0) {
            send(inputs.say(CHAT_LINES.get(random.nextInt(CHAT_LINES.size()))));
        }
        hasGoal = false;
        busyUntilNs = nowNs + random.nextLong(1500, 4500) * MS;
    }

    private void steer(Heading heading) {
        DirectBuffer walk = inputs.walk(heading.dx(), heading.dy());
        client.hold(walk, 0, walk.capacity());
    }

    private void send(DirectBuffer command) {
        client.send(command, 0, command.capacity());
    }
}
