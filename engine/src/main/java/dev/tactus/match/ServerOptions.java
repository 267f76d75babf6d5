package dev.tactus.match;

import dev.tactus.config.Settings;
import dev.tactus.game.Limits;
import dev.tactus.internal.wire.Sizes;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** How to host. Immutable: each {@code with} method returns a changed copy. */
public final class ServerOptions {
    private final Settings settings;
    private final byte[] parameters;
    private final Admission admission;
    private final TickProbe probe;

    private ServerOptions(Settings settings, byte[] parameters, Admission admission, TickProbe probe) {
        this.settings = settings;
        this.parameters = parameters;
        this.admission = admission;
        this.probe = probe;
    }

    /** These settings, no match parameters, and no check beyond the password. */
    public static ServerOptions of(Settings settings) {
        Admission everyone = request -> CompletableFuture.completedFuture(Optional.empty());
        return new ServerOptions(settings, new byte[0], everyone, new TickProbe() {});
    }

    /** Sets the bytes, such as map and mode, that the first match is made from. */
    public ServerOptions withParameters(byte[] value) {
        return new ServerOptions(
                settings, Sizes.copy("Match parameters", value, Limits.PARAMETER_BYTES), admission, probe);
    }

    /** Sets the game's own check of who may join. */
    public ServerOptions withAdmission(Admission value) {
        return new ServerOptions(settings, parameters, value, probe);
    }

    /** Sets what times the ticks. */
    public ServerOptions withProbe(TickProbe value) {
        return new ServerOptions(settings, parameters, admission, value);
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

    /** What times the ticks. */
    public TickProbe probe() {
        return probe;
    }
}
