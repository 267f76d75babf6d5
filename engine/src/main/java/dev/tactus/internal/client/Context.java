package dev.tactus.internal.client;

import dev.tactus.config.Setting;
import dev.tactus.game.Game;
import dev.tactus.internal.link.PacketBuffers;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.secure.Identity;
import dev.tactus.internal.trace.Tracer;
import dev.tactus.internal.wire.CounterOrigin;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;

/**
 * What both sides of one client share.
 *
 * @param instance tells this client from an earlier or later one with the same key
 * @param zeroNs the platform's time at the start: the client's own times count from there
 */
record Context(
        ClientPlatform platform,
        Game<?> game,
        ClientOptions options,
        Identity identity,
        CounterOrigin origin,
        long instance,
        long zeroNs,
        Mailbox mailbox,
        Bulletin bulletin,
        PacketBuffers workbench,
        Tracer tracer) {

    <T> T get(Setting<T> setting) {
        return options.settings().get(setting);
    }

    void count(Counter counter) {
        platform.counters().increment(counter);
    }

    long nowNs() {
        return platform.nowNs() - zeroNs;
    }
}
