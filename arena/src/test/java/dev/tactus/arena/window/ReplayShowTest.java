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

class ReplayShowTest {
    private Seat<ReplayShow> seat;
    private Replay<Arena> replay;
    private double startX;
    private double endX;

    @BeforeEach
    void record(@TempDir Path directory) {
        Path file = directory.resolve("match.replay");
        Stage stage = new Stage(Stage.SETTINGS.with(Settings.REPLAY_FILE, Optional.of(file)));
        Seat<LiveShow> ada = stage.join("Ada", 20);
        stage.play(3000);
        startX = ada.body().x();
        ada.show.say("Off I go");
        ada.press(VK_D);
        stage.play(300);
        ada.release(VK_D);
        stage.play(1000);
        endX = ada.body().x();
        stage.server.close();
        seat = new Seat<>(new ReplayShow(listener -> replay = Tactus.replay(file, ArenaGame.INSTANCE, listener)));
    }

    @AfterEach
    void close() {
        seat.show.close();
    }

    private void play(int frames) {
        for (int i = 0; i < frames; i++) {
            seat.board.frame(Stage.FRAME_NS);
        }
    }

    private double drawnX() {
        return seat.scene.avatar(seat.scene.focus).body.x();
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
        assertThat(seat.chat()).contains("Ada Off I go");
        assertThat(seat.show.problem()).isEmpty();
    }

    @Test
    void keysSeekBothWaysAndASeekBringsTheNames() {
        seat.tap(VK_END);
        seat.tap(VK_COMMA);
        play(1);
        assertThat(replay.tick()).isEqualTo(replay.lastTick() - 1);
        assertThat(seat.scene.present()).extracting(Avatar::label).containsExactly("Ada");

        seat.tap(VK_HOME);
        play(1);
        assertThat(replay.tick()).isEqualTo(replay.firstTick());
        assertThat(seat.scene.present()).isEmpty();
        assertThat(replay.name(0)).isEmpty();

        replay.seek(replay.lastTick());
        assertThat(seat.scene.present()).extracting(Avatar::label).containsExactly("Ada");
    }

    @Test
    void theReplayStaysUnderTheMouseUntilThatLetsGo() {
        int y = (int) TimelineBar.grip(seat.board.camera()).getCenterY();
        int middle = (int) TimelineBar.grip(seat.board.camera()).getCenterX();
        seat.mouse(MouseEvent.MOUSE_PRESSED, Seat.WIDTH - 50, y);
        play(1);
        seat.mouse(MouseEvent.MOUSE_DRAGGED, middle, 0);
        play(50);
        assertThat(replay.tick()).isCloseTo(replay.lastTick() / 2, within(1L));

        seat.mouse(MouseEvent.MOUSE_RELEASED, middle, 0);
        seat.mouse(MouseEvent.MOUSE_MOVED, 0, y);
        play(50);
        assertThat(replay.tick()).isCloseTo(replay.lastTick() / 2 + 30, within(2L));
    }
}
