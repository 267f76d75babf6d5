package gems;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import dev.tactus.Tactus;
import dev.tactus.config.Settings;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;

/** The render loop. The simulation is stepped on this thread, inside the poll, so drawing needs no lock. */
final class GemsApp extends ApplicationAdapter {
    private final View view = new View();
    private final byte[] held = new byte[1];
    private final String address;
    private Client<Gems> client;
    private Painter painter;

    GemsApp(String address) {
        this.address = address;
    }

    @Override
    public void create() {
        painter = new Painter();
        Settings settings = Settings.defaults().with(Settings.PREDICTION_ENABLED, true);
        client = Tactus.join(address, Gems.GAME, ClientOptions.named("Skater").withSettings(settings), view);
    }

    @Override
    public void render() {
        held[0] = (byte) (bit(Gems.LEFT, Keys.A, Keys.LEFT)
                | bit(Gems.RIGHT, Keys.D, Keys.RIGHT)
                | bit(Gems.DOWN, Keys.S, Keys.DOWN)
                | bit(Gems.UP, Keys.W, Keys.UP));
        client.hold(held);
        if (Gdx.input.isKeyJustPressed(Keys.SPACE)) {
            client.send(Gems.DASH);
        }
        if (Gdx.input.isKeyJustPressed(Keys.P)) {
            client.setPredictionEnabled(!client.isPredictionEnabled());
        }
        client.poll();
        view.update((float) client.tickFraction(), Gdx.graphics.getDeltaTime());
        painter.draw(client, view);
    }

    private static int bit(int bit, int letter, int arrow) {
        return Gdx.input.isKeyPressed(letter) || Gdx.input.isKeyPressed(arrow) ? bit : 0;
    }

    @Override
    public void resize(int width, int height) {
        painter.resize(width, height);
    }

    @Override
    public void dispose() {
        client.close();
        painter.dispose();
    }
}
