package dev.tactus.match;

import dev.tactus.config.Settings;
import dev.tactus.game.Limits;
import dev.tactus.game.Message;
import dev.tactus.internal.wire.Sizes;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;

/**
 * How to host. Immutable, so any thread may use it: each {@code with} method returns a changed copy. Files are not
 * touched until the server starts, which is also where they fail.
 */
public final class ServerOptions {
    private record Files(Optional<Path> load, OptionalLong tick, boolean overwrite) {}

    private static final Admission EVERYONE = request -> CompletableFuture.completedFuture(Admission.Verdict.admit());

    private final Settings settings;
    private final byte[] parameters;
    private final Admission admission;
    private final TickProbe probe;
    private final Files files;

    private ServerOptions(Settings settings, byte[] parameters, Admission admission, TickProbe probe, Files files) {
        this.settings = Objects.requireNonNull(settings, "settings");
        this.parameters = parameters;
        this.admission = Objects.requireNonNull(admission, "admission");
        this.probe = Objects.requireNonNull(probe, "probe");
        this.files = files;
    }

    /** These settings, no match parameters, and no check beyond the password. */
    public static ServerOptions of(Settings settings) {
        Files none = new Files(Optional.empty(), OptionalLong.empty(), false);
        return new ServerOptions(settings, new byte[0], EVERYONE, new TickProbe() {}, none);
    }

    /** Sets other settings. */
    public ServerOptions withSettings(Settings value) {
        return new ServerOptions(value, parameters, admission, probe, files);
    }

    /**
     * Sets the bytes, such as map and mode, that the first match is made from, in the main room and in those that
     * clients open. They are copied.
     *
     * @throws IllegalArgumentException if there are more than {@link Limits#PARAMETER_BYTES}
     */
    public ServerOptions withParameters(byte[] value) {
        byte[] copy = Sizes.copy("Match parameters", value, Limits.PARAMETER_BYTES);
        return new ServerOptions(settings, copy, admission, probe, files);
    }

    /** As {@link #withParameters(byte[])}, for a typed message. */
    public ServerOptions withParameters(Message value) {
        return withParameters(Message.encode(value));
    }

    /** Sets the game's own check of who may join. */
    public ServerOptions withAdmission(Admission value) {
        return new ServerOptions(settings, parameters, value, probe, files);
    }

    /** Sets the probe that measures when each tick is sent. */
    public ServerOptions withProbe(TickProbe value) {
        return new ServerOptions(settings, parameters, admission, value, files);
    }

    /**
     * Has the main room go on from a save, or from the end of a replay. A server with {@code save.file} or
     * {@code replay.file} does not need this: it goes on from the newest state in those. It does that too if this names
     * one of those files, or the state that the last start loaded, unless {@link #withOverwrite} is set. Without either
     * setting, the room saves to the loaded save and keeps a copy of the original, or to {@code FILE.save} beside a
     * loaded replay. Set {@code save.file} to {@code none} to save nothing.
     *
     * <p>A client's replay and a desync report hold no keys, so after loading one every player is a newcomer. A server
     * of a cluster refuses this option, since its main room may be running elsewhere.
     */
    public ServerOptions withLoad(Path file) {
        return with(new Files(Optional.of(file), OptionalLong.empty(), files.overwrite));
    }

    /** As {@link #withLoad(Path)}, from the state after a tick of a replay. */
    public ServerOptions withLoad(Path file, long tick) {
        return with(new Files(Optional.of(file), OptionalLong.of(tick), files.overwrite));
    }

    /**
     * Has the main room replace what {@code save.file} and {@code replay.file} hold, and not go on from it. No numbered
     * copy of the old world is kept, and the bans that were stored with it are dropped. A server of a cluster
     * refuses this option.
     */
    public ServerOptions withOverwrite() {
        return with(new Files(files.load, files.tick, true));
    }

    /** The settings. */
    public Settings settings() {
        return settings;
    }

    /** A copy of the first match's parameters. */
    public byte[] parameters() {
        return parameters.clone();
    }

    /** The check of who may join. */
    public Admission admission() {
        return admission;
    }

    /** The probe that measures when each tick is sent. */
    public TickProbe probe() {
        return probe;
    }

    /** The file to go on from. */
    public Optional<Path> loadFile() {
        return files.load;
    }

    /** The tick of that file to go on from, unless it is the last. */
    public OptionalLong loadTick() {
        return files.tick;
    }

    /** Whether {@link #withOverwrite} is in force. */
    public boolean mayOverwrite() {
        return files.overwrite;
    }

    private ServerOptions with(Files value) {
        return new ServerOptions(settings, parameters, admission, probe, value);
    }
}
