package dev.tactus.arena.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.event.KeyEvent;
import java.awt.image.BufferedImage;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Paints into an image, which needs fonts but no display. */
class PaintingTest {
    private final BufferedImage image = new BufferedImage(Seat.WIDTH, Seat.HEIGHT, BufferedImage.TYPE_INT_RGB);
    private Graphics2D g;

    @BeforeEach
    void needFonts() {
        try {
            g = Ink.smooth(image.createGraphics());
            Words.width(g, Ink.PLAIN, "a");
        } catch (RuntimeException | LinkageError | InternalError e) {
            abort("This machine has no fonts: " + e);
        }
    }

    private int pixels(Color colour, Seat<?> seat) {
        seat.board.paint(g);
        int count = 0;
        for (int y = Seat.HEIGHT / 2 - 80; y < Seat.HEIGHT / 2 + 40; y++) {
            for (int x = Seat.WIDTH / 2 - 60; x < Seat.WIDTH / 2 + 60; x++) {
                count += image.getRGB(x, y) == colour.getRGB() ? 1 : 0;
            }
        }
        return count;
    }

    @Test
    void thePlayerStandsInTheMiddleFromJoiningUntilANoticeCoversThem() {
        Stage stage = new Stage(Stage.SETTINGS);
        Seat<LiveShow> ada = stage.join("أدا 李 " + "W".repeat(20), 20);
        assertThat(pixels(Ink.of(0), ada)).isZero();

        stage.play(2000);
        ada.show.say("x".repeat(240));
        ada.tap(KeyEvent.VK_SPACE);
        stage.play(300);
        assertThat(pixels(Ink.of(0), ada)).isGreaterThan(100);
        assertThat(pixels(Ink.BAD, ada)).isZero();

        stage.server.close();
        stage.play(1000);
        assertThat(pixels(Ink.BAD, ada)).isGreaterThan(100);
    }

    @Test
    void aLongNameIsCutBetweenLetters() {
        String letter = "𝐀\u0301";

        for (int width = 40; width < 70; width++) {
            String cut = Words.fit(g, Ink.PLAIN, letter.repeat(30), width);
            assertThat(cut).matches("(" + letter + ")+…");
            assertThat(Words.width(g, Ink.PLAIN, cut)).isLessThanOrEqualTo(width);
        }
    }

    @Test
    void wrappingLosesNothingOfALineWithoutSpaces() {
        String text = "abcdefghij".repeat(24);

        List<String> lines = Words.wrap(g, Ink.PLAIN, text, 200, 80);

        assertThat(String.join("", lines)).isEqualTo(text);
        assertThat(Words.width(g, Ink.PLAIN, lines.get(0))).isLessThanOrEqualTo(120);
        assertThat(lines).allMatch(line -> Words.width(g, Ink.PLAIN, line) <= 200);
    }
}
