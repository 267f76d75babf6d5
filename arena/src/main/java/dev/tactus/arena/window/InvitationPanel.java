package dev.tactus.arena.window;

import java.awt.Graphics2D;
import java.util.List;

/** The overlay at the top of a host's window, with the invite code. */
final class InvitationPanel {
    private static final int MAX_WIDTH = 400;
    private static final int ROW = 15;
    private static final long COPIED_NS = 2_000_000_000L;

    private long copiedNs = -COPIED_NS;

    void onCopied(long nowNs) {
        copiedNs = nowNs;
    }

    /** It is centred in the window if there is room, and otherwise fills the gap between the other overlays. */
    void paint(Graphics2D g, Camera camera, Invitation invitation, long nowNs) {
        int gapLeft = 2 * WindowTheme.MARGIN + NetworkPanel.WIDTH;
        int gapRight = camera.width() - 2 * WindowTheme.MARGIN - Scoreboard.WIDTH;
        int width = Math.min(MAX_WIDTH, gapRight - gapLeft);
        int left = Math.max(gapLeft, (camera.width() - width) / 2);
        double centre = left + width / 2.0;
        boolean hasCode = !invitation.code().isEmpty();
        List<String> rows = TextPainter.wrap(g, WindowTheme.SMALL, invitation.note(), width - 28, 0);
        Drawing.panel(g, left, WindowTheme.MARGIN, width, (hasCode ? 66 : 41) + rows.size() * ROW);
        int y = WindowTheme.MARGIN + 23;
        if (!hasCode) {
            TextPainter.centred(g, WindowTheme.BOLD, WindowTheme.TEXT, "You are hosting", centre, y);
        } else {
            boolean copied = nowNs - copiedNs < COPIED_NS;
            TextPainter.centred(
                    g,
                    WindowTheme.SMALL_BOLD,
                    copied ? WindowTheme.GOOD : WindowTheme.TEXT,
                    copied ? "Copied. Paste it to your friends" : "Your invite code. Press C to copy it",
                    centre,
                    y);
            y += 26;
            TextPainter.centred(g, WindowTheme.CODE, WindowTheme.WARNING, invitation.code(), centre, y);
        }
        y += 4;
        for (String row : rows) {
            y += ROW;
            TextPainter.centred(g, WindowTheme.SMALL, WindowTheme.MUTED, row, centre, y);
        }
    }
}
