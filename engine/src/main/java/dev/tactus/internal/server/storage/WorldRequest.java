package dev.tactus.internal.server.storage;

import dev.tactus.config.Settings;
import dev.tactus.internal.file.Disk;
import dev.tactus.match.ServerOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * What is asked of a room's first match. Without anything more, it goes on from the newest state in the room's files.
 *
 * @param parameters of a new world
 * @param tickRate of a new world
 * @param load a file to go on from. The room goes on from its newest state instead if that descends from this file
 * @param tick the tick of that file to go on from
 * @param overwrite whether to replace the room's files, and not go on from them
 * @param seed the seed that a stored world must have
 * @param sameParameters whether a stored world with other parameters gives way to a new one
 */
public record WorldRequest(
        DirectBuffer parameters,
        int tickRate,
        Optional<Path> load,
        OptionalLong tick,
        boolean overwrite,
        Optional<Long> seed,
        boolean sameParameters) {
    /** What the host has asked of the main room. */
    public static WorldRequest ofMain(ServerOptions options) {
        Settings settings = options.settings();
        return new WorldRequest(
                new UnsafeBuffer(options.parameters()),
                settings.get(Settings.TICK_RATE),
                options.loadFile(),
                options.loadTick(),
                options.mayOverwrite(),
                settings.get(Settings.SEED),
                false);
    }

    boolean loads(Path file) throws IOException {
        return load.isPresent() && Disk.isSame(load.get(), file);
    }

    /** The request for any other room. */
    public static WorldRequest of(DirectBuffer parameters, int tickRate, boolean sameParameters) {
        return new WorldRequest(
                parameters, tickRate, Optional.empty(), OptionalLong.empty(), false, Optional.empty(), sameParameters);
    }
}
