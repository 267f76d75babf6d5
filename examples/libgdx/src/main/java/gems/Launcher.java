package gems;

import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.utils.GdxRuntimeException;
import dev.tactus.Tactus;
import dev.tactus.config.Settings;
import dev.tactus.config.SettingsLoader;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import java.io.UncheckedIOException;

/** Opens the window, on a server in this process or on somebody else's. */
public final class Launcher {
    private Launcher() {}

    public static void main(String[] args) {
        try {
            if (args.length == 1 && args[0].equals("host")) {
                host();
            } else if (args.length == 2 && args[0].equals("join")) {
                play(args[1]);
            } else {
                throw new IllegalArgumentException("Say `host` or `join HOST:PORT`.");
            }
        } catch (IllegalArgumentException | UncheckedIOException | GdxRuntimeException e) {
            System.err.println("gems: " + e.getMessage());
            System.exit(1);
        }
    }

    // The server runs on threads of its own, and the host joins it like anybody else.
    private static void host() {
        Settings settings = new SettingsLoader().environment(System.getenv()).load();
        try (Server<Gems> server = Tactus.host(Gems.GAME, ServerOptions.of(settings))) {
            play("127.0.0.1:" + server.port());
        }
    }

    private static void play(String address) {
        Lwjgl3ApplicationConfiguration window = new Lwjgl3ApplicationConfiguration();
        window.setTitle("Gems at " + address);
        window.setWindowedMode(Gems.WIDTH, Gems.HEIGHT + Painter.BAR);
        window.setBackBufferConfig(8, 8, 8, 8, 0, 0, 4);
        window.setForegroundFPS(Math.max(60, Lwjgl3ApplicationConfiguration.getDisplayMode().refreshRate + 1));
        window.disableAudio(true);
        new Lwjgl3Application(new GemsApp(address), window);
    }
}
