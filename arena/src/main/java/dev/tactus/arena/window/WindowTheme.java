package dev.tactus.arena.window;

import java.awt.Color;
import java.awt.Font;

/** The window's colours, fonts and margin. */
final class WindowTheme {
    /** Between a panel and its neighbour or the window's edge. */
    static final int MARGIN = 14;

    static final Color BACKGROUND = new Color(0x14221F);
    static final Color PANEL = Drawing.alpha(BACKGROUND, 0.84);
    static final Color TEXT = new Color(0xF6F3E7);
    static final Color MUTED = new Color(0xA9BDB2);
    static final Color GOOD = new Color(0x7BE08F);
    static final Color WARNING = new Color(0xFFCB5C);
    static final Color BAD = new Color(0xFF8273);
    static final Color SHADOW = new Color(0x38123A2A, true);

    // Only a logical font falls back on the system's others for the scripts that it lacks.
    static final Font PLAIN = new Font(Font.SANS_SERIF, Font.PLAIN, 13);
    static final Font BOLD = PLAIN.deriveFont(Font.BOLD);
    static final Font SMALL = PLAIN.deriveFont(11f);
    static final Font SMALL_BOLD = BOLD.deriveFont(11f);
    static final Font TITLE = BOLD.deriveFont(22f);
    static final Font CODE = new Font(Font.MONOSPACED, Font.BOLD, 20);

    private static final int[] PLAYERS = {
        0xFF7A66, 0x5FB4FF, 0xFFCE4F, 0xC495FF, 0xFF8FC6, 0x4FE0D2, 0xFFA24D, 0xE9EEF5, 0x93A2FF, 0xD5E85C
    };

    private WindowTheme() {}

    static Color playerColour(int player) {
        return new Color(PLAYERS[Math.floorMod(player, PLAYERS.length)]);
    }
}
