package dev.tactus.internal.migration;

import dev.tactus.config.Setting;
import dev.tactus.config.Settings;
import dev.tactus.internal.codec.Flag;
import dev.tactus.internal.codec.HostRulesDecoder;
import dev.tactus.internal.codec.HostRulesEncoder;
import dev.tactus.internal.codec.MessageHeaderEncoder;
import dev.tactus.internal.wire.MatchTerms;
import dev.tactus.internal.wire.Texts;
import dev.tactus.match.Admission;
import dev.tactus.match.ServerOptions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.agrona.MutableDirectBuffer;

/**
 * The settings of a host that bind its successors. No other setting passes from one player's machine to another's.
 *
 * @param settings has those settings, and defaults otherwise
 * @param checksLogins whether the host has an admission hook
 */
record HostRules(Settings settings, boolean checksLogins) {
    private static final List<Setting<?>> KEPT = List.of(
            Settings.MAX_PLAYERS,
            Settings.MAX_SPECTATORS,
            Settings.MIN_PLAYERS,
            Settings.INPUT_MAX_PER_TICK,
            Settings.INPUT_MAX_BYTES_PER_TICK,
            Settings.SIGNAL_RATE,
            Settings.LOBBY_ENABLED,
            Settings.LOBBY_AUTO_START,
            Settings.QUERY_ENABLED,
            Settings.DISCOVERY_ENABLED,
            Settings.SERVER_NAME);

    private static final Admission NO_CHECK =
            ServerOptions.of(Settings.defaults()).admission();

    /** Whether the game has set a check of its own. */
    static boolean hasCheck(ServerOptions options) {
        return !options.admission().equals(NO_CHECK);
    }

    /** Reads the message, and throws if a value is out of its setting's range. */
    static HostRules decode(HostRulesDecoder in) {
        String name = in.name();
        Settings settings = Settings.defaults()
                .with(Settings.MAX_PLAYERS, in.maxPlayers())
                .with(Settings.MAX_SPECTATORS, in.maxSpectators())
                .with(Settings.MIN_PLAYERS, in.minPlayers())
                .with(Settings.INPUT_MAX_PER_TICK, in.inputsPerTick())
                .with(Settings.INPUT_MAX_BYTES_PER_TICK, in.inputBytesPerTick())
                .with(Settings.SIGNAL_RATE, (int) in.signalRate())
                .with(Settings.LOBBY_ENABLED, in.lobby() == Flag.YES)
                .with(Settings.LOBBY_AUTO_START, in.autoStart() == Flag.YES)
                .with(Settings.QUERY_ENABLED, in.query() == Flag.YES)
                .with(Settings.DISCOVERY_ENABLED, in.discovery() == Flag.YES)
                .with(Settings.SERVER_NAME, name.isEmpty() ? Optional.empty() : Optional.of(Texts.message(name)));
        return new HostRules(settings, in.checksLogins() != Flag.NO);
    }

    /** Writes the message at offset 0, and returns its length. */
    int encode(MutableDirectBuffer into) {
        return new HostRulesEncoder()
                .wrapAndApplyHeader(into, 0, new MessageHeaderEncoder())
                .maxPlayers(settings.get(Settings.MAX_PLAYERS))
                .maxSpectators(settings.get(Settings.MAX_SPECTATORS))
                .minPlayers(settings.get(Settings.MIN_PLAYERS))
                .inputsPerTick(settings.get(Settings.INPUT_MAX_PER_TICK))
                .inputBytesPerTick(settings.get(Settings.INPUT_MAX_BYTES_PER_TICK))
                .signalRate(settings.get(Settings.SIGNAL_RATE).shortValue())
                .lobby(flag(settings.get(Settings.LOBBY_ENABLED)))
                .autoStart(flag(settings.get(Settings.LOBBY_AUTO_START)))
                .query(flag(settings.get(Settings.QUERY_ENABLED)))
                .discovery(flag(settings.get(Settings.DISCOVERY_ENABLED)))
                .checksLogins(flag(checksLogins))
                .name(settings.get(Settings.SERVER_NAME).orElse(""))
                .limit();
    }

    /** A successor's own settings, under these rules and those of the match. */
    Settings applyTo(Settings own, MatchTerms terms, int tickRate) {
        Settings result = own;
        for (Setting<?> setting : KEPT) {
            result = copy(setting, result);
        }
        return result.with(Settings.TICK_RATE, tickRate)
                .with(Settings.HASH_INTERVAL, terms.hashInterval())
                .with(Settings.MAX_SEATS, terms.maxSeats())
                .with(Settings.INPUT_DELAY, Duration.ofNanos(terms.inputDelayNs()))
                .with(Settings.TIMEOUT_SEAT, Duration.ofNanos(terms.seatTimeoutNs()))
                .with(Settings.TIMEOUT_HELD, Duration.ofNanos(terms.heldTimeoutNs()));
    }

    static Flag flag(boolean value) {
        return value ? Flag.YES : Flag.NO;
    }

    private <T> Settings copy(Setting<T> setting, Settings into) {
        return into.with(setting, settings.get(setting));
    }
}
