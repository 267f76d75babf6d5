package dev.tactus.arena.window;

import dev.tactus.game.Reason;
import dev.tactus.match.Status;
import java.awt.Color;
import java.awt.Graphics2D;
import java.util.List;

/**
 * Tells the player why the match is not running. With a title it is drawn as a card in the centre, and without one as a
 * small banner.
 *
 * @param progress from 0 to 1, or {@link #NO_BAR} or {@link #BUSY}
 */
record StatusNotice(String title, String text, Color colour, double progress) {
    static final double NO_BAR = -1;
    static final double BUSY = -2;

    private static final int WIDTH = 440;
    private static final int ROW = 19;

    static StatusNotice of(Status status, String text, boolean hasWorld, double progress) {
        String joining = hasWorld ? "" : "Joining Arena";
        return switch (status.phase()) {
            case CONNECTING -> new StatusNotice("Joining Arena", text, WindowTheme.GOOD, BUSY);
            case DOWNLOADING, CATCHING_UP ->
                new StatusNotice(joining, text + " " + Math.round(100 * progress) + "%", WindowTheme.GOOD, progress);
            case RECONNECTING, REPAIRING -> new StatusNotice(joining, text, WindowTheme.WARNING, BUSY);
            case CLOSED -> new StatusNotice(ending(status, hasWorld), text, WindowTheme.BAD, NO_BAR);
            default -> new StatusNotice(joining, text, WindowTheme.GOOD, NO_BAR);
        };
    }

    static StatusNotice warning(String text) {
        return new StatusNotice("", text, WindowTheme.WARNING, NO_BAR);
    }

    private static String ending(Status status, boolean hasWorld) {
        if (status.reason() == Reason.UNREACHABLE) {
            return "No connection";
        }
        return hasWorld ? "Disconnected" : "Could not join";
    }

    void paint(Graphics2D g, Camera camera, long nowNs) {
        boolean card = !title.isEmpty();
        List<String> rows = TextPainter.wrap(g, WindowTheme.PLAIN, text, WIDTH - 56, 0);
        int height = (card ? 86 : 24) + rows.size() * ROW + (progress == NO_BAR ? 0 : 18);
        double centre = camera.width() / 2.0;
        double y = card ? (camera.height() - height) / 2.0 : camera.height() * 0.3 - height / 2.0;
        Drawing.box(g, Drawing.alpha(WindowTheme.BACKGROUND, 0.94), centre - WIDTH / 2.0, y, WIDTH, height, 14);
        if (card) {
            TextPainter.centred(
                    g,
                    WindowTheme.TITLE,
                    colour.equals(WindowTheme.BAD) ? colour : WindowTheme.TEXT,
                    title,
                    centre,
                    y + 44);
            y += 48;
        }
        y += 7;
        for (String row : rows) {
            y += ROW;
            TextPainter.centred(g, WindowTheme.PLAIN, WindowTheme.TEXT, row, centre, y);
        }
        if (progress != NO_BAR) {
            double length = WIDTH - 96;
            double left = centre - length / 2;
            double start = progress == BUSY ? 0.375 * (1 - Math.cos(nowNs / 3e8)) : 0;
            Drawing.box(g, Drawing.alpha(WindowTheme.TEXT, 0.15), left, y + 14, length, 6, 3);
            Drawing.box(g, colour, left + start * length, y + 14, length * (progress == BUSY ? 0.25 : progress), 6, 3);
        }
    }
}
