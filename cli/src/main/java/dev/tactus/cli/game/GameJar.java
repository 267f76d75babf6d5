package dev.tactus.cli.game;

import dev.tactus.game.Game;
import dev.tactus.internal.wire.Sizes;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.jar.JarFile;
import org.agrona.CloseHelper;

/** Finds the one {@link Game} that a jar offers as a service. */
public final class GameJar {
    private static final String SERVICES = "META-INF/services/" + Game.class.getName();

    private GameJar() {}

    /**
     * Makes the game. Its classes load as they are needed, so the jar stays open as long as they are in use.
     *
     * @throws IllegalArgumentException with a message that names the jar and what is wrong with it
     */
    public static Game<?> load(Path jar) {
        URLClassLoader loader = new URLClassLoader(new URL[] {locate(jar)}, GameJar.class.getClassLoader());
        try {
            return find(jar, loader);
        } catch (IllegalArgumentException e) {
            CloseHelper.quietClose(loader);
            throw e;
        }
    }

    private static URL locate(Path jar) {
        if (!Files.exists(jar)) {
            throw refusal(jar, "there is no such file");
        }
        if (!Files.isReadable(jar)) {
            throw refusal(jar, "permission denied");
        }
        if (!Files.isRegularFile(jar)) {
            throw refusal(jar, "it is not a jar");
        }
        try {
            new JarFile(jar.toFile()).close();
            return jar.toUri().toURL();
        } catch (IOException e) {
            throw refusal(jar, "it is not a jar");
        }
    }

    private static Game<?> find(Path jar, ClassLoader loader) {
        try {
            List<? extends ServiceLoader.Provider<?>> found =
                    ServiceLoader.load(Game.class, loader).stream().toList();
            if (found.isEmpty()) {
                throw refusal(
                        jar, "it has no game. Put the name of a public class that implements Game in " + SERVICES);
            }
            if (found.size() > 1) {
                List<String> names =
                        found.stream().map(game -> game.type().getName()).toList();
                throw refusal(
                        jar, "it has several games, " + String.join(" and ", names) + ". Name one in " + SERVICES);
            }
            return checked(jar, (Game<?>) found.get(0).get());
        } catch (ServiceConfigurationError | LinkageError e) {
            Throwable root = e;
            while (root.getCause() != null && !(root instanceof NoClassDefFoundError)) {
                root = root.getCause();
            }
            throw refusal(
                    jar,
                    root instanceof ServiceConfigurationError
                            ? String.valueOf(root.getMessage())
                            : "making its game failed: " + root);
        }
    }

    private static Game<?> checked(Path jar, Game<?> game) {
        try {
            Sizes.name("A game's id", game.id());
            game.version();
            game.contentHash();
            return game;
        } catch (RuntimeException e) {
            throw refusal(jar, "its game cannot say what it is: " + e);
        }
    }

    private static IllegalArgumentException refusal(Path jar, String why) {
        return new IllegalArgumentException("Cannot load a game from " + jar + ": " + why + ".");
    }
}
