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
    private final BufferedImage image =
            new BufferedImage(HeadlessWindow.WIDTH, HeadlessWindow.HEIGHT, BufferedImage.TYPE_INT_RGB);
    private Graphics2D g;

    @BeforeEach
    void needFonts() {
        try {
            g = Drawing.smooth(image.createGraphics());
            TextPainter.width(g, WindowTheme.PLAIN, "a");
        } catch (RuntimeException | LinkageError | InternalError e) {
            abort("This machine has no fonts: " + e);
        }
    }

    private int pixels(Color colour, HeadlessWindow<?> window) {
        window.panel.paint(g);
        int count = 0;
        for (int y = HeadlessWindow.HEIGHT / 2 - 80; y < HeadlessWindow.HEIGHT / 2 + 40; y++) {
            for (int x = HeadlessWindow.WIDTH / 2 - 60; x < HeadlessWindow.WIDTH / 2 + 60; x++) {
                count += image.getRGB(x, y) == colour.getRGB() ? 1 : 0;
            }
        }
        return count;
    }

    @Test
    void thePlayerStandsInTheMiddleFromJoiningUntilANoticeCoversThem() {
        WindowTestMatch match = new WindowTestMatch(WindowTestMatch.SETTINGS);
        HeadlessWindow<LiveController> ada = match.join("أدا 李 " + "W".repeat(20), 20);
        assertThat(pixels(WindowTheme.playerColour(0), ada)).isZero();

        match.play(2000);
        ada.controller.say("x".repeat(240));
        ada.tap(KeyEvent.VK_SPACE);
        match.play(300);
        assertThat(pixels(WindowTheme.playerColour(0), ada)).isGreaterThan(100);
        assertThat(pixels(WindowTheme.BAD, ada)).isZero();

        match.server.close();
        match.play(1000);
        assertThat(pixels(WindowTheme.BAD, ada)).isGreaterThan(100);
    }

    @Test
    void aLongNameIsCutBetweenLetters() {
        String letter = "𝐀\u0301";

        for (int width = 40; width < 70; width++) {
            String cut = TextPainter.fit(g, WindowTheme.PLAIN, letter.repeat(30), width);
            assertThat(cut).matches("(" + letter + ")+…");
            assertThat(TextPainter.width(g, WindowTheme.PLAIN, cut)).isLessThanOrEqualTo(width);
        }
    }

    @Test
    void wrappingLosesNothingOfALineWithoutSpaces() {
        String text = "abcdefghij".repeat(24);

        List<String> lines = TextPainter.wrap(g, WindowTheme.PLAIN, text, 200, 80);

        assertThat(String.join("", lines)).isEqualTo(text);
        assertThat(TextPainter.width(g, WindowTheme.PLAIN, lines.get(0))).isLessThanOrEqualTo(120);
        assertThat(lines).allMatch(line -> TextPainter.width(g, WindowTheme.PLAIN, line) <= 200);
    }
}
