package dev.tactus.cli.play;

import dev.tactus.Tactus;
import dev.tactus.arena.ArenaGame;
import dev.tactus.arena.window.LiveMatch;
import dev.tactus.arena.window.MenuChoice;
import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.command.SettingsSources;
import dev.tactus.cli.match.ConnectionLog;
import dev.tactus.config.Settings;
import dev.tactus.internal.address.HostAndPort;
import dev.tactus.internal.invite.InviteCode;
import dev.tactus.internal.path.GuestPaths;
import dev.tactus.internal.wire.Texts;
import dev.tactus.match.ClientOptions;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.Optional;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;

/**
 * Starts the matches that {@code play} can show, by the options of its command line.
 *
 * @param bots how many join a match that it hosts, if the command line says
 * @param direct whether to do without the link emulator
 */
record MatchStarter(
        Settings given,
        Invocation invocation,
        PlayerKeys keys,
        @Nullable Integer bots,
        String room,
        boolean spectate,
        boolean direct) {
    static final int DEFAULT_BOTS = 4;

    /**
     * Reads what a player gave as a server. It is empty for an invite code.
     *
     * @throws IllegalArgumentException if it is neither an address nor a code that can be used
     */
    static Optional<HostAndPort> parse(String address, Settings settings) {
        // The client itself may see only the address of the link emulator.
        GuestPaths.requireHidden(address, settings);
        if (settings.get(Settings.RELAY_ADDRESS).isPresent()) {
            return InviteCode.find(address).isPresent() ? Optional.empty() : Optional.of(HostAndPort.parse(address));
        }
        if (isMeantAsCode(address)) {
            throw new IllegalArgumentException(
                    "An invite code needs a relay. Ask the host which one they use, and start with --set relay.address=HOST:PORT.");
        }
        return Optional.of(HostAndPort.parse(address));
    }

    /** What looks like a mistyped code may also be the name of a machine. */
    @SuppressWarnings("AddressSelection") // Only whether there is any address matters.
    private static boolean isMeantAsCode(String text) {
        try {
            return InviteCode.find(text).isPresent();
        } catch (IllegalArgumentException mistyped) {
            return new InetSocketAddress(text, 0).isUnresolved();
        }
    }

    /** Starts whatever the choice needs. It throws a message fit to show, as {@code Tactus.host} does. */
    PlayedMatch start(MenuChoice choice) {
        Settings settings =
                choice.password().isEmpty() ? given : given.with(Settings.PASSWORD, Optional.of(choice.password()));
        ClientOptions seated = ClientOptions.named(choice.name()).withRoom(room);
        ClientOptions player = spectate ? seated.asSpectator() : seated;
        if (choice.kind() == MenuChoice.Kind.JOIN) {
            ClientOptions guest = player.withSettings(invocation.locate(settings))
                    .asSuccessor(LocalServerSettings.successor(settings, invocation));
            return join(choice.address(), guest, null);
        }
        PlayerHost host = choice.kind() == MenuChoice.Kind.HOST
                ? hostForFriends(settings, choice.name())
                : hostWithBots(settings);
        try {
            return join(host.localAddress(), player.withSettings(host.playerSettings()), host);
        } catch (RuntimeException | Error e) {
            CloseHelper.quietClose(host);
            throw e;
        }
    }

    private PlayerHost hostWithBots(Settings settings) {
        int count = Objects.requireNonNullElse(bots, DEFAULT_BOTS);
        Settings own = LocalServerSettings.settings(settings, count + 1, "play", invocation);
        // Only an address on the command line lets others in.
        if (SettingsSources.isTyped(settings, Settings.BIND) || SettingsSources.isTyped(settings, Settings.PORT)) {
            own = own.with(Settings.PORT, settings.get(Settings.PORT));
        }
        if (SettingsSources.isTyped(settings, Settings.BIND)) {
            own = own.with(Settings.BIND, settings.get(Settings.BIND))
                    .with(Settings.RELAY_ADDRESS, settings.get(Settings.RELAY_ADDRESS))
                    .with(Settings.RELAY_ONLY, settings.get(Settings.RELAY_ONLY))
                    .with(Settings.MIGRATION_ENABLED, settings.get(Settings.MIGRATION_ENABLED));
        }
        return new PlayerHost(invocation.locate(own), count, invocation.output());
    }

    private PlayerHost hostForFriends(Settings settings, String name) {
        int count = Objects.requireNonNullElse(bots, 0);
        String bind = settings.get(Settings.BIND);
        Settings own = invocation
                .locate(LocalServerSettings.forFriends(settings, count + 1, "play", invocation))
                .with(
                        Settings.BIND,
                        settings.isSet(Settings.BIND) ? bind : bind.replace(Settings.BIND.defaultValue(), "0.0.0.0"))
                .with(
                        Settings.SERVER_NAME,
                        settings.get(Settings.SERVER_NAME).or(() -> Optional.of(Texts.cut(name, 48) + "'s game")));
        try {
            return new PlayerHost(own, count, invocation.output());
        } catch (UncheckedIOException e) {
            if (!(e.getCause() instanceof BindException) || SettingsSources.isTyped(settings, Settings.PORT)) {
                throw e;
            }
            // A code and the LAN's list lead to any port.
            return new PlayerHost(own.with(Settings.PORT, 0), count, invocation.output());
        }
    }

    private PlayedMatch join(String address, ClientOptions options, @Nullable PlayerHost host) {
        Optional<HostAndPort> server = parse(address, options.settings());
        ClientOptions keyed = keys.addTo(options);
        // The emulator forwards to one address, which a code does not have.
        ClientLinkEmulator emulator = direct || server.isEmpty() ? null : ClientLinkEmulator.to(server.get());
        String dialled = emulator == null ? address : emulator.address();
        LiveMatch view = new LiveMatch(
                host != null ? "Arena" : server.map(at -> "Arena at " + at).orElse("Arena, by invite"),
                listener -> Tactus.join(dialled, ArenaGame.INSTANCE, keyed, listener),
                spectate,
                emulator,
                host == null ? Optional::empty : host::invitation,
                new ConnectionLog(options.name(), address, invocation.output()));
        return new PlayedMatch(view, host, emulator);
    }
}
