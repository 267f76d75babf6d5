package dev.tactus.arena.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class ReplayTimelineTest {
    private static final long MS = 1_000_000;

    private final ReplayTimeline timeline = new ReplayTimeline(100, 700);

    private void play(int ms, int tickRate) {
        for (int i = 0; i < ms; i += 5) {
            timeline.advance(5 * MS, tickRate);
        }
    }

    @Test
    void itPlaysAtTheRecordedRateTimesItsSpeed() {
        play(1050, 30);
        assertThat(timeline.tick()).isEqualTo(132);
        assertThat(timeline.fraction()).isCloseTo(0.5, within(1e-6));

        timeline.scaleSpeed(4);
        play(1000, 30);
        assertThat(timeline.tick()).isEqualTo(252);
    }

    @Test
    void itStopsAtTheEndAndPlaysAgainFromTheStart() {
        play(11_000, 60);
        assertThat(timeline.tick()).isEqualTo(700);
        assertThat(timeline.isPlaying()).isFalse();

        timeline.toggle();
        assertThat(timeline.tick()).isEqualTo(100);
        assertThat(timeline.isPlaying()).isTrue();
    }

    @Test
    void aNudgePauses() {
        timeline.pauseAndStep(1);
        play(1000, 60);

        assertThat(timeline.tick()).isEqualTo(101);
    }

    @Test
    void seeksAndSpeedsStayInRange() {
        timeline.seekShare(0.5);
        assertThat(timeline.tick()).isEqualTo(400);
        timeline.seekShare(-3);
        assertThat(timeline.tick()).isEqualTo(100);
        timeline.seek(9999);
        assertThat(timeline.share()).isEqualTo(1);
        timeline.scaleSpeed(1000);
        assertThat(timeline.speed()).isEqualTo(ReplayTimeline.MAX_SPEED);
        timeline.scaleSpeed(0.0001);
        assertThat(timeline.speed()).isEqualTo(ReplayTimeline.MIN_SPEED);
    }

    @Test
    void aStallSkipsLittle() {
        timeline.advance(5000 * MS, 60);

        assertThat(timeline.tick()).isEqualTo(115);
    }

    @Test
    void aSaveHasNothingToPlay() {
        ReplayTimeline save = new ReplayTimeline(50, 50);
        save.toggle();
        save.advance(100 * MS, 60);

        assertThat(save.tick()).isEqualTo(50);
        assertThat(save.share()).isEqualTo(1);
        assertThat(save.isPlaying()).isFalse();
    }

    @Test
    void itTellsTheTimeInHoursWhenThereAreAny() {
        ReplayTimeline longOne = new ReplayTimeline(0, 60 * 3725);
        longOne.seek(60 * 65);

        assertThat(longOne.describe(60)).isEqualTo("1:05 / 1:02:05");
    }
}
