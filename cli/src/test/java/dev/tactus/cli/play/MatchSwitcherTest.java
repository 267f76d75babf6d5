package dev.tactus.cli.play;

import static dev.tactus.arena.window.MenuChoice.Kind.BOTS;
import static dev.tactus.arena.window.MenuChoice.Kind.HOST;
import static dev.tactus.arena.window.MenuChoice.Kind.JOIN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.Tactus;
import dev.tactus.arena.Arena;
import dev.tactus.arena.ArenaGame;
import dev.tactus.arena.window.LiveMatch;
import dev.tactus.arena.window.MenuChoice;
import dev.tactus.cli.command.Invocation;
import dev.tactus.config.Settings;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BooleanSupplier;
import org.agrona.CloseHelper;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The menu's choices, with real servers and clients on loopback and a screen that draws nothing. */
@Timeout(60)
class MatchSwitcherTest {
    private static final Settings SETTINGS =
            Settings.defaults().with(Settings.BIND, "127.0.0.1").with(Settings.PORT, 0);

    private final PlayerKeys keys = new PlayerKeys();
    private final Screen screen = new Screen();
    private MatchSwitcher switcher;
    private Server<Arena> other;

    @BeforeEach
    void startWithBots(@TempDir Path directory) {
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        Invocation invocation =
                new Invocation(InputStream.nullInputStream(), nowhere, nowhere, false, Map.of(), directory);
        switcher = new MatchSwitcher(
                new MatchStarter(SETTINGS, invocation, keys, 0, Room.MAIN, false, true), choice(BOTS, "", ""));
        screen.shown = switcher.match().view().join().apply(new ClientListener<>() {});
        other = Tactus.host(
                ArenaGame.INSTANCE, ServerOptions.of(SETTINGS.with(Settings.PASSWORD, Optional.of("sesame"))));
        runUntil(() -> screen.shown.status().isLive());
    }

    @AfterEach
    void closeAll() {
        CloseHelper.closeAll(screen.joining, screen.shown, switcher, other, keys);
    }

    @Test
    void eachMatchReplacesTheLastAndThePlayerStaysTheSame() throws IOException {
        int botsPort = ownPort();

        switchTo(choice(HOST, "", ""));
        assertIsFree(botsPort);
        String fingerprint = screen.shown.fingerprint();
        int hostedPort = ownPort();
        switchTo(choice(JOIN, "sesame", "127.0.0.1:" + other.port()));

        assertIsFree(hostedPort);
        assertThat(switcher.match().host()).isNull();
        assertThat(screen.shown.fingerprint()).isEqualTo(fingerprint);
        assertThat(screen.errors).isEmpty();
    }

    @Test
    void aChoiceThatFailsSaysWhyAndTheMatchGoesOn() {
        PlayedMatch before = switcher.match();

        choose(choice(JOIN, "wrong", "127.0.0.1:" + other.port()));
        runUntil(() -> screen.errors.size() == 1);
        choose(choice(JOIN, "", "a:b"));
        runUntil(() -> screen.errors.size() == 2);

        assertThat(screen.errors.get(0)).containsIgnoringCase("password");
        assertThat(screen.errors.get(1)).contains("not a server address");
        assertGoesOn(before);
    }

    @Test
    void anAttemptEndsWithoutAnErrorWhenThePlayerClosesTheMenuOrChoosesThePresentMatch() throws IOException {
        PlayedMatch before = switcher.match();
        try (DatagramSocket silent = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            for (Runnable giveUp : List.<Runnable>of(screen::closeMenu, () -> choose(choice(BOTS, "", "")))) {
                choose(choice(JOIN, "", "127.0.0.1:" + silent.getLocalPort()));
                runUntil(() -> screen.joining != null);
                giveUp.run();
                runUntil(() -> screen.joining == null && !screen.isMenuOpen);
            }
        }

        assertThat(screen.errors).isEmpty();
        assertGoesOn(before);
    }

    private static MenuChoice choice(MenuChoice.Kind kind, String password, String address) {
        return new MenuChoice(kind, "Ada", password, address);
    }

    private static void assertIsFree(int port) throws IOException {
        new DatagramSocket(port, InetAddress.getLoopbackAddress()).close();
    }

    private int ownPort() {
        return Integer.parseInt(switcher.match().host().localAddress().split(":")[1]);
    }

    private void choose(MenuChoice choice) {
        screen.isMenuOpen = true;
        screen.choices.add(choice);
    }

    private void switchTo(MenuChoice choice) {
        PlayedMatch before = switcher.match();
        choose(choice);
        runUntil(() -> switcher.match() != before || !screen.errors.isEmpty());
    }

    private void assertGoesOn(PlayedMatch match) {
        long tick = screen.shown.tick();
        runUntil(() -> screen.shown.tick() > tick + 5);
        assertThat(switcher.match()).isSameAs(match);
    }

    private void runUntil(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            assertThat(Thread.currentThread().isInterrupted()).isFalse();
            other.poll();
            screen.frame();
            switcher.step(screen);
        }
    }

    private static final class Screen implements MatchScreen {
        final Queue<MenuChoice> choices = new ArrayDeque<>();
        final List<String> errors = new ArrayList<>();
        boolean isMenuOpen;
        Client<Arena> shown;
        Client<Arena> joining;
        private CompletableFuture<Optional<String>> refusal;

        void frame() {
            shown.poll();
            if (joining == null) {
                return;
            }
            joining.poll();
            if (joining.status().isClosed()) {
                finish(joining, Optional.of(joining.status().message()));
            } else if (joining.status().isLive()) {
                Client<Arena> left = shown;
                shown = joining;
                isMenuOpen = false;
                finish(left, Optional.empty());
            }
        }

        @Override
        public Optional<MenuChoice> pollChoice() {
            return Optional.ofNullable(choices.poll());
        }

        @Override
        public boolean isMenuOpen() {
            return isMenuOpen;
        }

        @Override
        public void closeMenu() {
            isMenuOpen = false;
        }

        @Override
        public void showError(String message) {
            errors.add(message);
        }

        @Override
        public boolean hasProblem() {
            return shown.status().isClosed();
        }

        @Override
        public CompletionStage<Optional<String>> switchTo(LiveMatch match) {
            joining = match.join().apply(new ClientListener<>() {});
            refusal = new CompletableFuture<>();
            return refusal;
        }

        @Override
        public void cancelSwitch() {
            if (joining != null) {
                finish(joining, Optional.of("The player gave up."));
            }
        }

        private void finish(Client<Arena> unused, Optional<String> why) {
            unused.close();
            joining = null;
            refusal.complete(why);
        }
    }
}
