package dev.tactus.arena.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tactus.arena.Arena;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CameraTest {
    @ParameterizedTest
    @CsvSource({"800, 560, 1", "1232, 770, 2", "5120, 1440, 1", "900, 1600, 1.25"})
    void anyWindowIsCentredOnThePlayerAndShowsNoMoreThanThePlayerMaySee(int width, int height, double scale) {
        Scene scene = new Scene();
        scene.focus = 0;
        scene.avatar(0).body.advance(40.3, 70.9);
        Camera camera = new Camera();
        camera.resize(width, height, scale);
        camera.follow(scene);

        assertThat(camera.pointX(40.3)).isCloseTo(width / 2.0, within(0.5));
        assertThat(camera.pointY(70.9)).isCloseTo(height / 2.0, within(0.5));
        assertThat(camera.tilesX(camera.pointX(33.25))).isCloseTo(33.25, within(1e-9));
        assertThat(camera.tilesX(width) - 40.3).isBetween(0.0, Arena.VIEW_TILES - 1.0);
        assertThat(camera.tilesY(height) - 70.9).isBetween(0.0, Arena.VIEW_TILES - 1.0);
        assertThat(camera.pixelX(12) % 1).isZero();
    }
}
