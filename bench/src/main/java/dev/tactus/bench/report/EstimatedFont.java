package dev.tactus.bench.report;

import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.font.FontRenderContext;
import java.awt.font.LineMetrics;
import java.text.AttributedCharacterIterator.Attribute;
import java.util.Map;

/**
 * A sans-serif font whose measurements are estimated from its size. Measuring a real font throws on a server that has none
 * installed, and would gain nothing: the program that shows an SVG picks its own font.
 */
@SuppressWarnings("serial")
final class EstimatedFont extends Font {
    /** A generous mean width of a character, as a share of the font's size. */
    private static final float CHARACTER_WIDTH = 0.6f;

    private static final float ASCENT = 0.92f;
    private static final float DESCENT = 0.24f;

    EstimatedFont(int style, int size) {
        super(SANS_SERIF, style, size);
    }

    static FontMetrics metrics(Font font) {
        return new FontMetrics(font) {
            @Override
            public int stringWidth(String text) {
                return Math.round(text.length() * CHARACTER_WIDTH * getFont().getSize());
            }

            @Override
            public int getAscent() {
                return Math.round(ASCENT * getFont().getSize());
            }

            @Override
            public int getDescent() {
                return Math.round(DESCENT * getFont().getSize());
            }
        };
    }

    @Override
    public String getFamily() {
        return SANS_SERIF;
    }

    /** Batik derives a font only to ask for its family and style. A plain {@link Font} would look those up. */
    @Override
    public Font deriveFont(Map<? extends Attribute, ?> attributes) {
        return this;
    }

    @Override
    public LineMetrics getLineMetrics(String text, FontRenderContext context) {
        return new LineMetrics() {
            @Override
            public int getNumChars() {
                return text.length();
            }

            @Override
            public float getAscent() {
                return ASCENT * getSize();
            }

            @Override
            public float getDescent() {
                return DESCENT * getSize();
            }

            @Override
            public float getLeading() {
                return 0;
            }

            @Override
            public float getHeight() {
                return getAscent() + getDescent();
            }

            @Override
            public int getBaselineIndex() {
                return ROMAN_BASELINE;
            }

            @Override
            public float[] getBaselineOffsets() {
                return new float[3];
            }

            @Override
            public float getStrikethroughOffset() {
                return 0;
            }

            @Override
            public float getStrikethroughThickness() {
                return 0;
            }

            @Override
            public float getUnderlineOffset() {
                return 0;
            }

            @Override
            public float getUnderlineThickness() {
                return 0;
            }
        };
    }
}
