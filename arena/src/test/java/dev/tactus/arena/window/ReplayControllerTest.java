package dev.tactus.arena.window;

import static java.awt.event.KeyEvent.VK_COMMA;
import static java.awt.event.KeyEvent.VK_D;
import static java.awt.event.KeyEvent.VK_END;
import static java.awt.event.KeyEvent.VK_HOME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tactus.Tactus;
import dev.tactus.arena.Arena;
import dev.tactus.arena.ArenaGame;
import dev.tactus.config.Settings;
import dev.tactus.match.Replay;
import java.awt.event.MouseEvent;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayControllerTest {
    private HeadlessWindow<ReplayController> window;
    private Replay<Arena> replay;
    private double startX;
    private double endX;

    @BeforeEach
    void record(@TempDir Path directory) {
        Path file = directory.resolve("match.replay");
        WindowTestMatch match =
                new WindowTestMatch(WindowTestMatch.SETTINGS.with(Settings.REPLAY_FILE, Optional.of(file)));
        HeadlessWindow<LiveController> ada = match.join("Ada", 20);
        match.play(3000);
        startX = ada.body().x();
        ada.controller.say("Off I go");
        ada.press(VK_D);
        match.play(300);
        ada.release(VK_D);
        match.play(1000);
        endX = ada.body().x();
        match.server.close();
        window = new HeadlessWindow<>(
                new ReplayController(listener -> replay = Tactus.replay(file, ArenaGame.INSTANCE, listener)));
    }

    @AfterEach
    void close() {
        window.controller.close();
    }

    private void play(int frames) {
        for (int i = 0; i < frames; i++) {
            window.panel.frame(WindowTestMatch.FRAME_NS);
        }
    }

    private double drawnX() {
        return window.scene.avatar(window.scene.focus).body.x();
    }

    @Test
    void itShowsTheMatchAsItWasPlayedWithEvenMovement() {
        play(290);
        assertThat(drawnX()).isEqualTo(startX);
        double longest = 0;
        for (int i = 0; i < 200; i++) {
            double before = drawnX();
            play(1);
            longest = Math.max(longest, drawnX() - before);
        }

        assertThat(longest).as("a hundredth of 5 tiles a second").isCloseTo(0.05, within(0.003));
        assertThat(drawnX()).isCloseTo(endX, within(0.001));
        assertThat(window.chat()).contains("Ada Off I go");
        assertThat(window.controller.problem()).isEmpty();
    }

    @Test
    void keysSeekBothWaysAndASeekBringsTheNames() {
        window.tap(VK_END);
        window.tap(VK_COMMA);
        play(1);
        assertThat(replay.tick()).isEqualTo(replay.lastTick() - 1);
        assertThat(window.scene.present()).extracting(Avatar::label).containsExactly("Ada");

        window.tap(VK_HOME);
        play(1);
        assertThat(replay.tick()).isEqualTo(replay.firstTick());
        assertThat(window.scene.present()).isEmpty();
        assertThat(replay.name(0)).isEmpty();

        replay.seek(replay.lastTick());
        assertThat(window.scene.present()).extracting(Avatar::label).containsExactly("Ada");
    }

    @Test
    void theReplayStaysUnderTheMouseUntilThatLetsGo() {
        int y = (int) TimelineBar.dragArea(window.panel.camera()).getCenterY();
        int middle = (int) TimelineBar.dragArea(window.panel.camera()).getCenterX();
        window.mouse(MouseEvent.MOUSE_PRESSED, HeadlessWindow.WIDTH - 50, y);
        play(1);
        window.mouse(MouseEvent.MOUSE_DRAGGED, middle, 0);
        play(50);
        assertThat(replay.tick()).isCloseTo(replay.lastTick() / 2, within(1L));

        window.mouse(MouseEvent.MOUSE_RELEASED, middle, 0);
        window.mouse(MouseEvent.MOUSE_MOVED, 0, y);
        play(50);
        assertThat(replay.tick()).isCloseTo(replay.lastTick() / 2 + 30, within(2L));
    }
}
