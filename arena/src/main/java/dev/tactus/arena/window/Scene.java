package dev.tactus.arena.window;

import dev.tactus.arena.Arena;
import dev.tactus.arena.Effect;
import dev.tactus.arena.Tile;
import dev.tactus.game.Event;
import dev.tactus.game.Tick;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that is drawn of a match: the state, smoothed positions, animations and chat. It never changes the state.
 */
final class Scene {
    static final int MAX_FALLS = 256;

    final ChatLog chat = new ChatLog();
    final List<SmoothedPosition> creatures =
            Stream.generate(SmoothedPosition::new).limit(Arena.CREATURES).toList();

    /** Null until a world has loaded. */
    @Nullable
    Arena state;

    /** A hash of the map's permanent tiles. Cached images of the map stay valid while it is unchanged. */
    long mapKey;

    /** The player whom the camera follows, or -1. */
    int focus = -1;

    /** The player at this keyboard, or -1. */
    int self = -1;

    /** The tree that the player at this keyboard would chop. */
    @Nullable
    TilePosition target;

    /** The local player's position in the confirmed state. It is set only while prediction is on. */
    final SmoothedPosition confirmed = new SmoothedPosition();

    long nowNs;

    private final List<Avatar> avatars = new ArrayList<>();
    private final Deque<FallingTree> falls = new ArrayDeque<>();

    static double tiles(int units) {
        return (double) units / Arena.TILE_UNITS;
    }

    /** Shows a state that was loaded and not stepped to, as after a join or a seek, so nothing is animated. */
    void load(Arena loaded, IntFunction<String> names) {
        mapKey = mapKey(loaded);
        falls.clear();
        creatures.forEach(SmoothedPosition::remove);
        for (Avatar avatar : avatars) {
            avatar.body.remove();
            avatar.lastFall = null;
            avatar.lastLine = null;
        }
        advance(loaded);
        avatars.forEach(avatar -> avatar.name = names.apply(avatar.player));
    }

    private static long mapKey(Arena state) {
        long key = 0;
        for (int row = 0; row < Arena.SIZE_TILES; row++) {
            for (int column = 0; column < Arena.SIZE_TILES; column++) {
                Tile tile = state.tile(column, row);
                key = 31 * key + (tile == Tile.STUMP ? Tile.TREE : tile).ordinal();
            }
        }
        return key;
    }

    void advance(Arena next) {
        move(next, SmoothedPosition::advance);
    }

    void correct(Arena rebuilt) {
        move(rebuilt, SmoothedPosition::correct);
    }

    private interface Move {
        void apply(SmoothedPosition body, double x, double y);
    }

    private void move(Arena next, Move move) {
        state = next;
        for (int i = 0; i < Arena.CREATURES; i++) {
            move.apply(creatures.get(i), tiles(next.creatureX(i)), tiles(next.creatureY(i)));
        }
        for (int player = 0; player < Math.max(next.seatsUsed(), avatars.size()); player++) {
            Avatar avatar = avatar(player);
            if (next.isPresent(player)) {
                move.apply(avatar.body, tiles(next.x(player)), tiles(next.y(player)));
                avatar.score = next.score(player);
                avatar.facingAway = next.facingY(player) < 0;
            } else {
                avatar.body.remove();
            }
        }
    }

    /** Notes who came and went, from a confirmed tick. */
    void read(Tick tick) {
        for (Event event : tick.events()) {
            if (event.kind() == Event.Kind.JOINED) {
                Avatar avatar = avatar(event.player());
                avatar.name = tick.name(event.player());
                chat.add(ChatLog.NOBODY, avatar.label(), "joined", nowNs);
            } else if (event.kind() == Event.Kind.LEFT) {
                Avatar avatar = avatar(event.player());
                avatar.hasCursor = false;
                chat.add(ChatLog.NOBODY, avatar.label(), "left", nowNs);
            }
        }
    }

    void showEffect(Object effect) {
        if (effect instanceof Effect.Said said && said.player() == Event.SERVER) {
            chat.add(ChatLog.NOBODY, "The server:", said.text(), nowNs);
        } else if (effect instanceof Effect.Said said) {
            avatar(said.player()).lastLine = chat.add(said.player(), said.name(), said.text(), nowNs);
        } else if (effect instanceof Effect.Felled felled) {
            Avatar avatar = avatar(felled.player());
            TilePosition position = new TilePosition(felled.column(), felled.row());
            FallingTree fall = new FallingTree(felled.player(), position, position.x() < avatar.body.x(), nowNs);
            avatar.lastFall = fall;
            if (falls.size() == MAX_FALLS) {
                falls.removeFirst();
            }
            falls.addLast(fall);
        }
    }

    /** Brings everything to its place for a frame, which comes {@code elapsedNs} after the last. */
    void frame(double tickFraction, long elapsedNs) {
        creatures.forEach(creature -> creature.frame(tickFraction, elapsedNs));
        avatars.forEach(avatar -> avatar.frame(tickFraction, elapsedNs));
        confirmed.frame(1, elapsedNs);
        falls.removeIf(fall -> fall.progress(nowNs) >= 1);
        if (self >= 0) {
            focus = self;
        } else if (focus < 0 || !avatar(focus).body.isPlaced()) {
            focusNext();
        }
    }

    /** Follows the next player who is present, if there is one. */
    void focusNext() {
        List<Avatar> all = present();
        all.stream()
                .filter(avatar -> avatar.player > focus)
                .findFirst()
                .or(() -> all.stream().findFirst())
                .ifPresent(avatar -> focus = avatar.player);
    }

    Avatar avatar(int player) {
        while (avatars.size() <= player) {
            avatars.add(new Avatar(avatars.size()));
        }
        return avatars.get(player);
    }

    List<Avatar> present() {
        return avatars.stream().filter(avatar -> avatar.body.isPlaced()).toList();
    }

    Collection<FallingTree> falls() {
        return falls;
    }
}
