package dev.tactus.cli.play;

import dev.tactus.Tactus;
import dev.tactus.arena.ArenaGame;
import dev.tactus.arena.opponent.OpponentBots;
import dev.tactus.arena.window.Invitation;
import dev.tactus.cli.match.ReportingServer;
import dev.tactus.cli.output.Output;
import dev.tactus.config.Settings;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.locks.LockSupport;
import org.agrona.CloseHelper;

/** The server of a match that {@code play} hosts, with its bots. */
final class PlayerHost implements AutoCloseable {
    /** Bots steer by what they last saw, so they have to look about once a tick. */
    private static final long BOT_STEP_NS = 10_000_000;

    private final Settings settings;
    private final ReportingServer server;
    private final OpponentBots opponents;

    PlayerHost(Settings settings, int bots, Output output) {
        this.settings = settings;
        Settings bot = playerSettings()
                .with(Settings.CLIENT_KEY_FILE, Optional.empty())
                .with(Settings.CLIENT_REPLAY_FILE, Optional.empty())
                .with(Settings.PREDICTION_ENABLED, true);
        server = new ReportingServer(ArenaGame.INSTANCE, ServerOptions.of(settings), output);
        opponents = new OpponentBots(
                settings.get(Settings.SEED).orElseGet(System::nanoTime),
                name -> Tactus.join(
                        localAddress(),
                        ArenaGame.INSTANCE,
                        ClientOptions.named(name).withSettings(bot)));
        try {
            for (int i = 0; i < bots; i++) {
                opponents.add(System.nanoTime());
            }
        } catch (RuntimeException | Error e) {
            CloseHelper.quietClose(this);
            throw e;
        }
    }

    /** Where this process's own clients join. */
    String localAddress() {
        return server.address().replaceFirst("^(0\\.0\\.0\\.0|\\[::]):", "127.0.0.1:");
    }

    /** The settings of those clients. */
    Settings playerSettings() {
        return settings.with(Settings.TRACE_FILE, Optional.empty()).with(Settings.RELAY_ONLY, false);
    }

    /** How others can join, unless nobody can. Any thread may ask. */
    Optional<Invitation> invitation() {
        Server<?> hosted = server.server();
        boolean hasRelay = settings.get(Settings.RELAY_ADDRESS).isPresent();
        boolean isOnLan = !settings.get(Settings.RELAY_ONLY)
                && !settings.get(Settings.BIND).matches("127\\.[0-9.]+|::1|localhost");
        if ((!hasRelay && !isOnLan) || server.isSuperseded()) {
            return Optional.empty();
        }
        Optional<String> code = hosted.invite();
        StringJoiner note = new StringJoiner(" ");
        hosted.inviteProblem()
                .or(() -> hasRelay && code.isEmpty()
                        ? Optional.of("Asking the relay for an invite code…")
                        : Optional.empty())
                .ifPresent(note::add);
        if (isOnLan) {
            note.add("Players on your network can join on port " + hosted.port() + ".");
        }
        if (settings.get(Settings.PASSWORD).isPresent()) {
            note.add("Joining needs your password.");
        }
        if (!hasRelay) {
            note.add("An invite code needs the setting relay.address.");
        }
        return Optional.of(new Invitation(code.orElse(""), note.toString()));
    }

    /** Serves, and moves the bots, for a few milliseconds. */
    void step() {
        if (server.isSuperseded()) {
            // It has sent its clients, this player among them, on to the new host.
            server.close();
            LockSupport.parkNanos(BOT_STEP_NS);
        } else {
            server.serve(BOT_STEP_NS);
        }
        opponents.play(System.nanoTime());
    }

    boolean hadFileError() {
        return server.hadFileError();
    }

    @Override
    public void close() {
        try (server) {
            opponents.close();
        }
    }
}
