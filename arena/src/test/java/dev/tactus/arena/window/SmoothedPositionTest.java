package dev.tactus.arena.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.assertj.core.data.Offset;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SmoothedPositionTest {
    private static final Offset<Double> EXACT = within(1e-9);

    private final SmoothedPosition body = new SmoothedPosition();

    @BeforeEach
    void walkOneTick() {
        body.advance(10, 20);
        body.advance(11, 20);
    }

    private double xAt(double tickFraction, long elapsedNs) {
        body.frame(tickFraction, elapsedNs);
        return body.x();
    }

    @Test
    void itIsDrawnBetweenItsLastTwoTicks() {
        assertThat(xAt(0, 1)).isEqualTo(10);
        assertThat(xAt(0.25, 1)).isEqualTo(10.25);
        assertThat(xAt(1, 1)).isEqualTo(11);
    }

    @Test
    void aCorrectionMovesNothingAtOnceAndIsThenMadeUp() {
        body.correct(13, 19);

        assertThat(xAt(0.5, 0)).isCloseTo(10.5, EXACT);
        assertThat(body.y()).isCloseTo(20, EXACT);
        assertThat(xAt(1, SmoothedPosition.FADE_NS)).isCloseTo(13 - 2 / Math.E, EXACT);
        assertThat(xAt(1, 30 * SmoothedPosition.FADE_NS)).isCloseTo(13, EXACT);
        assertThat(body.y()).isCloseTo(19, EXACT);
    }

    @Test
    void aCorrectionFadesAlikeAtAnyFrameRate() {
        body.correct(13, 20);
        for (int frame = 1; frame < 10; frame++) {
            body.frame(1, SmoothedPosition.FADE_NS / 10);
        }

        assertThat(xAt(1, SmoothedPosition.FADE_NS / 10)).isCloseTo(13 - 2 / Math.E, EXACT);
    }

    @Test
    void newMovementShowsInFullWhileACorrectionFades() {
        body.correct(13, 20);
        body.advance(13, 21);
        body.frame(1, 0);

        assertThat(body.y()).isEqualTo(21);
    }

    @Test
    void aFarCorrectionIsAJump() {
        body.correct(12 + SmoothedPosition.MAX_SLIDE_TILES, 20);

        assertThat(xAt(0, 0)).isEqualTo(12 + SmoothedPosition.MAX_SLIDE_TILES);
    }

    @Test
    void whatComesBackDoesNotSlideInFromWhereItLeft() {
        body.remove();
        body.advance(12, 20);
        assertThat(xAt(0, 0)).isEqualTo(12);

        body.remove();
        body.correct(13, 20);
        assertThat(xAt(0, 0)).isEqualTo(13);
    }
}
