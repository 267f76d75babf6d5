package gems;

import com.badlogic.gdx.math.Vector2;
import dev.tactus.match.ClientListener;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What is drawn but is not state: places between two ticks, corrections that fade, and sparkles. */
final class View implements ClientListener<Gems> {
    static final float SPARKLE_SECONDS = 0.4f;
    private static final float FADE_SECONDS = 0.08f;

    /** The players who are present, by index. */
    final Map<Integer, Sprite> sprites = new TreeMap<>();

    final List<Sparkle> sparkles = new ArrayList<>();
    float seconds;

    record Sparkle(Gems.Collected gem, float since) {}

    static final class Sprite {
        final Vector2 drawn = new Vector2();
        private final Vector2 from = new Vector2();
        private final Vector2 to = new Vector2();
        private final Vector2 error = new Vector2();
    }

    @Override
    public void onLoad(Gems state) {
        sprites.clear();
        admit(state);
    }

    // One poll may bring several ticks, so the tick before cannot be had in the render loop.
    @Override
    public void onAdvance(Gems state, long tick) {
        admit(state);
        sprites.forEach((player, sprite) -> {
            sprite.from.set(sprite.to);
            sprite.to.set(state.skaters[player].x, state.skaters[player].y);
        });
    }

    // Both ends move by the jump and the error takes it back, so nothing moves on the screen until that fades.
    @Override
    public void onCorrection(Gems state, long tick) {
        admit(state);
        sprites.forEach((player, sprite) -> {
            float jumpX = state.skaters[player].x - sprite.to.x;
            float jumpY = state.skaters[player].y - sprite.to.y;
            sprite.from.add(jumpX, jumpY);
            sprite.to.add(jumpX, jumpY);
            sprite.error.sub(jumpX, jumpY);
        });
    }

    @Override
    public void onEffect(Object effect, long tick) {
        if (effect instanceof Gems.Collected gem) {
            sparkles.add(new Sparkle(gem, seconds));
        }
    }

    /** Call it once a frame, after the poll. */
    void update(float tickFraction, float deltaSeconds) {
        seconds += deltaSeconds;
        sparkles.removeIf(sparkle -> seconds - sparkle.since() > SPARKLE_SECONDS);
        for (Sprite sprite : sprites.values()) {
            sprite.error.scl((float) Math.exp(-deltaSeconds / FADE_SECONDS));
            sprite.drawn.set(sprite.from).lerp(sprite.to, tickFraction).add(sprite.error);
        }
    }

    private void admit(Gems state) {
        for (int player = 0; player < state.skaters.length; player++) {
            Gems.Skater skater = state.skaters[player];
            if (!skater.present) {
                sprites.remove(player);
            } else if (!sprites.containsKey(player)) {
                Sprite sprite = new Sprite();
                sprite.from.set(sprite.to.set(skater.x, skater.y));
                sprites.put(player, sprite);
            }
        }
    }
}
