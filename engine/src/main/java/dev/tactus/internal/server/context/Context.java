package dev.tactus.internal.server.context;

import dev.tactus.config.Setting;
import dev.tactus.game.Game;
import dev.tactus.internal.link.Workbench;
import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.platform.ServerPlatform;
import dev.tactus.internal.secure.Identity;
import dev.tactus.internal.server.schedule.ServerClock;
import dev.tactus.internal.trace.Tracer;
import dev.tactus.internal.wire.Origin;
import dev.tactus.match.Counter;
import dev.tactus.match.ServerOptions;
import java.nio.ByteBuffer;
import java.time.Duration;

/** What every part of one server shares. */
public record Context(
        ServerPlatform platform,
        Game<?> game,
        ServerOptions options,
        Identity identity,
        Origin origin,
        Mailbox mailbox,
        ServerClock clock,

        Workbench workbench,
        Tracer tracer) {

    public <T> T get(Setting<T> setting) {
        return options.settings().get(setting);
    }

    public long nanos(Setting<Duration> setting) {
        return get(setting).toNanos();
    }

    public void count(Counter counter) {
        platform.counters().increment(counter);
    }

    public long randomLong() {
        byte[] bytes = new byte[Long.BYTES];
        platform.randomBytes(bytes);
        return ByteBuffer.wrap(bytes).getLong();
    }
}
