package gems;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Texture.TextureFilter;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.utils.Align;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.ScreenUtils;
import com.badlogic.gdx.utils.viewport.FitViewport;
import com.badlogic.gdx.utils.viewport.Viewport;
import dev.tactus.match.Client;
import dev.tactus.match.Counter;

/** Draws a frame. It only reads the state. */
final class Painter implements Disposable {
    static final int BAR = 36;
    private static final Color NIGHT = Color.valueOf("0e1524");
    private static final Color RINK = Color.valueOf("18243c");
    private static final Color RINK_LIGHT = Color.valueOf("243a5e");
    private static final Color GEM = Color.valueOf("8ff5e1");
    private static final Color GEM_SHADE = Color.valueOf("36bfb1");

    private final Viewport viewport = new FitViewport(Gems.WIDTH, Gems.HEIGHT + BAR);
    private final ShapeRenderer shapes = new ShapeRenderer();
    private final SpriteBatch batch = new SpriteBatch();
    private final BitmapFont font = new BitmapFont();
    private final Color colour = new Color(Color.WHITE);

    Painter() {
        font.getRegion().getTexture().setFilter(TextureFilter.Linear, TextureFilter.Linear);
    }

    void resize(int width, int height) {
        viewport.update(width, height, true);
        shapes.setProjectionMatrix(viewport.getCamera().combined);
        batch.setProjectionMatrix(viewport.getCamera().combined);
    }

    void draw(Client<Gems> client, View view) {
        ScreenUtils.clear(NIGHT);
        if (client.hasState()) {
            drawRink(client.state(), client.player(), view);
        }
        batch.begin();
        font.setColor(NIGHT);
        view.sprites.forEach((player, sprite) -> {
            String score = Integer.toString(client.state().skaters[player].score);
            font.draw(batch, score, sprite.drawn.x, sprite.drawn.y + 6, 0, Align.center, false);
        });
        font.setColor(Color.WHITE);
        // The status has a sentence for every stage, and for a refusal or a lost connection it has the reason.
        String line =
                client.status().isLive() ? describe(client) : client.status().message();
        font.draw(batch, line, 12, Gems.HEIGHT + 24, Gems.WIDTH - 24, Align.left, true);
        batch.end();
    }

    private static String describe(Client<Gems> client) {
        return "WASD skates, Space dashes, P switches prediction " + (client.isPredictionEnabled() ? "off" : "on")
                + ".     Round trip " + client.statistics().roundTripNs() / 1_000_000 + " ms, rollbacks "
                + client.count(Counter.ROLLBACKS) + ", desyncs " + client.count(Counter.DESYNCS);
    }

    private void drawRink(Gems state, int self, View view) {
        shapes.begin(ShapeRenderer.ShapeType.Filled);
        shapes.rect(0, 0, Gems.WIDTH, Gems.HEIGHT, RINK, RINK, RINK_LIGHT, RINK);
        for (int gem = 0; gem < Gems.GEMS; gem++) {
            float x = state.gemX[gem];
            float y = state.gemY[gem] + 2 * (float) Math.sin(3 * view.seconds + gem);
            shapes.setColor(GEM);
            shapes.triangle(x, y + 13, x - 9, y, x, y - 13);
            shapes.setColor(GEM_SHADE);
            shapes.triangle(x, y + 13, x + 9, y, x, y - 13);
        }
        for (View.Sparkle sparkle : view.sparkles) {
            float age = (view.seconds - sparkle.since()) / View.SPARKLE_SECONDS;
            shapes.setColor(colourOf(sparkle.gem().player()));
            for (int ray = 0; ray < 8; ray++) {
                float x = sparkle.gem().x() + 50 * age * (float) Math.cos(ray * Math.PI / 4);
                float y = sparkle.gem().y() + 50 * age * (float) Math.sin(ray * Math.PI / 4);
                shapes.circle(x, y, 5 * (1 - age), 12);
            }
        }
        view.sprites.forEach((player, sprite) -> {
            shapes.setColor(player == self ? Color.WHITE : NIGHT);
            shapes.circle(sprite.drawn.x, sprite.drawn.y, Gems.RADIUS + 3, 40);
            shapes.setColor(colourOf(player));
            shapes.circle(sprite.drawn.x, sprite.drawn.y, Gems.RADIUS, 40);
        });
        shapes.end();
    }

    private Color colourOf(int player) {
        return colour.fromHsv(20 + 197 * player % 340, 0.55f, 1);
    }

    @Override
    public void dispose() {
        shapes.dispose();
        batch.dispose();
        font.dispose();
    }
}
