package dev.tactus;

import static dev.tactus.rig.LoopbackMatch.SETTINGS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.game.Reason;
import dev.tactus.game.Tick;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Offline;
import dev.tactus.match.Replay;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import dev.tactus.match.Status;
import dev.tactus.match.TickProbe;
import dev.tactus.rig.Await;
import dev.tactus.rig.CommandDigestGame;
import dev.tactus.rig.LoopbackMatch;
import dev.tactus.rig.TestJvm;
import dev.tactus.rig.TestResources;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no signals")
class ShutdownTest {
    private static final int COMMANDS = 5;
    private static final String READY = "ready";

    @RegisterExtension
    final TestResources resources = new TestResources();

    @TempDir
    Path directory;

    enum Ending {
        RETURN,
        EXIT,
        EXIT_IN_CLIENT_LISTENER,
        EXIT_IN_SERVER_LISTENER,
        EXIT_ON_NETWORK_THREAD,
        OWN_HOOK,
        HUP,
        TERM
    }

    /** A game that never closes anything. It takes a directory, a threading or OFFLINE, an ending, and perhaps a server. */
    public static final class UnclosedGameMain
            implements ClientListener<CommandDigestGame>, ServerListener<CommandDigestGame>, TickProbe {
        private final Ending ending;
        private volatile boolean due;

        private UnclosedGameMain(Ending ending) {
            this.ending = ending;
        }

        public static void main(String[] args) {
            new UnclosedGameMain(Ending.valueOf(args[2]))
                    .play(Path.of(args[0]), args[1], args.length > 3 ? args[3] : "");
        }

        private void play(Path directory, String mode, String address) {
            boolean offline = mode.equals("OFFLINE");
            Settings settings = SETTINGS.with(Settings.THREADING, offline ? Threading.INLINE : Threading.valueOf(mode))
                    .with(Settings.SERVER_KEY_FILE, Optional.empty())
                    .with(Settings.SAVE_FILE, Optional.of(directory.resolve("world")))
                    .with(Settings.CLIENT_REPLAY_FILE, Optional.of(directory.resolve("replay")));
            ServerOptions hosting = ServerOptions.of(settings);
            ClientOptions ann = ClientOptions.named("Ann").withThrowawayKey().withSettings(settings);
            if (offline) {
                Offline<CommandDigestGame> match = Tactus.offline(CommandDigestGame.GAME, hosting, this);
                loop(match.join(ann, this), match.server()::poll, match::close);
            } else if (address.isEmpty()) {
                Server<CommandDigestGame> server = Tactus.host(CommandDigestGame.GAME, hosting.withProbe(this), this);
                System.out.println(server.port());
                loop(
                        Tactus.join("127.0.0.1:" + server.port(), CommandDigestGame.GAME, ann, this),
                        server::poll,
                        server::close);
            } else {
                loop(Tactus.join(address, CommandDigestGame.GAME, ann, this), () -> {}, () -> {});
            }
        }

        private void loop(Client<CommandDigestGame> client, Runnable serve, Runnable close) {
            if (ending == Ending.OWN_HOOK) {
                Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                    client.close();
                    close.run();
                }));
            }
            for (int sent = 0; !due || ending != Ending.RETURN; client.await(1_000_000)) {
                serve.run();
                client.poll();
                if (client.status().isLive() && sent < COMMANDS) {
                    client.send(new byte[] {(byte) sent++});
                }
                if (!due && client.hasState() && client.state().commands == COMMANDS && isJoined(client)) {
                    System.out.println(READY);
                    due = true;
                }
                exitIf(Ending.EXIT);
            }
        }

        /** The test's own client, if it has one, must be in before the end. */
        private static boolean isJoined(Client<CommandDigestGame> client) {
            return client.state().joins >= Integer.parseInt(System.getenv("PLAYERS"));
        }

        private void exitIf(Ending place) {
            if (due && ending == place) {
                System.exit(0);
            }
        }

        @Override
        public void onTick(CommandDigestGame state, Tick tick) {
            exitIf(Ending.EXIT_IN_CLIENT_LISTENER);
            exitIf(Ending.OWN_HOOK);
        }

        @Override
        public void onLastSend(Room room, long tick, long scheduledNs) {
            exitIf(Ending.EXIT_ON_NETWORK_THREAD);
        }

        @Override
        public void onStatus(Status status) {
            // Many games do this, and in a shutdown hook it would never return.
            if (status.isClosed() && ending != Ending.OWN_HOOK) {
                System.exit(0);
            }
        }

        @Override
        public void onTick(Room room, CommandDigestGame state, Tick tick) {
            exitIf(Ending.EXIT_IN_SERVER_LISTENER);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "BACKGROUND, RETURN",
        "BACKGROUND, HUP",
        "BACKGROUND, EXIT_IN_SERVER_LISTENER",
        "BACKGROUND, OWN_HOOK",
        "INLINE, TERM",
        "INLINE, EXIT",
        "INLINE, EXIT_IN_CLIENT_LISTENER"
    })
    void aHostThatEndsWithoutClosingSavesAndSaysGoodbye(String mode, Ending ending) throws Exception {
        Process game = start(2, mode, ending.name());
        String address = "127.0.0.1:" + game.inputReader().readLine();
        Client<CommandDigestGame> bob = resources.own(Tactus.join(
                address, CommandDigestGame.GAME, ClientOptions.named("Bob").withThrowawayKey()));
        Await.until("Bob is in", () -> bob.poll() >= 0 && bob.hasState() && bob.state().joins == 2);

        end(game, ending);

        Await.until("Bob is told", () -> bob.poll() == 0 && bob.status().isClosed());
        assertThat(bob.status().reason()).isEqualTo(Reason.SERVER_CLOSED);
        assertWhole("world");
        assertWhole("replay");
    }

    @ParameterizedTest
    @CsvSource({
        "OFFLINE, RETURN",
        "OFFLINE, TERM",
        "OFFLINE, EXIT_IN_CLIENT_LISTENER",
        "OFFLINE, EXIT_IN_SERVER_LISTENER",
        "OFFLINE, OWN_HOOK",
        "BACKGROUND, EXIT_ON_NETWORK_THREAD",
        "INLINE, EXIT_ON_NETWORK_THREAD"
    })
    void aMatchThatEndsWithoutClosingSaves(String mode, Ending ending) throws Exception {
        end(start(1, mode, ending.name()), ending);

        assertWhole("world");
        assertWhole("replay");
    }

    @ParameterizedTest
    @CsvSource({"BACKGROUND, TERM", "INLINE, EXIT_IN_CLIENT_LISTENER"})
    void aClientThatEndsWithoutClosingSaysGoodbye(String mode, Ending ending) throws Exception {
        // Only a goodbye can make the player leave within the test's patience.
        LoopbackMatch match =
                resources.own(new LoopbackMatch(SETTINGS.with(Settings.TIMEOUT_SEAT, Duration.ofMinutes(10))));
        Client<CommandDigestGame> bob = match.join("Bob");

        end(start(2, mode, ending.name(), match.address()), ending);

        match.playUntil("Ann has left", () -> bob.state().leaves == 1);
        assertWhole("replay");
    }

    @Test
    void theHookHoldsNothingThatWasClosed() {
        WeakReference<?> listener = playAndClose();

        Await.until("the listener is collected", () -> {
            System.gc();
            return listener.get() == null;
        });
    }

    private static WeakReference<?> playAndClose() {
        UnclosedGameMain listener = new UnclosedGameMain(Ending.RETURN);
        ServerOptions options = ServerOptions.of(SETTINGS.with(Settings.SERVER_KEY_FILE, Optional.empty()));
        Tactus.offline(CommandDigestGame.GAME, options, listener).close();
        try (Server<CommandDigestGame> server = Tactus.host(CommandDigestGame.GAME, options, listener)) {
            ClientListener<CommandDigestGame> holder = new ClientListener<>() {
                @Override
                public void onTick(CommandDigestGame state, Tick tick) {
                    listener.onTick(state, tick);
                }
            };
            Tactus.join(
                            "127.0.0.1:" + server.port(),
                            CommandDigestGame.GAME,
                            ClientOptions.named("Ann").withThrowawayKey(),
                            holder)
                    .close();
        }
        return new WeakReference<>(listener);
    }

    private Process start(int players, String... arguments) throws Exception {
        String[] all = Stream.concat(Stream.of(directory.toString()), Stream.of(arguments))
                .toArray(String[]::new);
        Process game = TestJvm.start(UnclosedGameMain.class, Map.of("PLAYERS", String.valueOf(players)), all);
        resources.own(() -> game.destroyForcibly());
        return game;
    }

    private static void end(Process game, Ending ending) throws Exception {
        assertThat(game.inputReader().lines().anyMatch(READY::equals)).isTrue();
        if (ending == Ending.HUP || ending == Ending.TERM) {
            assumeTrue(
                    new ProcessBuilder("sh", "-c", "kill -" + ending + " $$")
                                    .start()
                                    .waitFor()
                            != 0,
                    "The tests were started with this signal ignored, as by nohup");
            new ProcessBuilder("sh", "-c", "kill -" + ending + " " + game.pid())
                    .start()
                    .waitFor();
        }
        assertThat(game.waitFor(60, TimeUnit.SECONDS)).as("the JVM ends").isTrue();
        assertThat(game.inputReader().lines()).noneMatch(line -> line.contains("Exception"));
    }

    private void assertWhole(String file) {
        try (Replay<CommandDigestGame> replay = Tactus.replay(directory.resolve(file), CommandDigestGame.GAME)) {
            replay.seek(replay.lastTick());
            assertThat(replay.isComplete()).isTrue();
            assertThat(replay.state().commands).isEqualTo(COMMANDS);
        }
    }
}
