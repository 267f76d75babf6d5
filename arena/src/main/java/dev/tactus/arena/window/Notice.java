package dev.tactus.arena.window;

import dev.tactus.game.Reason;
import dev.tactus.match.Status;
import java.awt.Color;
import java.awt.Graphics2D;
import java.util.List;

/**
 * Tells the player why the match is not simply running. With a title it is a card that covers the world, and without
 * one a banner over it.
 *
 * @param progress from 0 to 1, or {@link #NO_BAR} or {@link #BUSY}
 */
record Notice(String title, String text, Color colour, double progress) {
    static final double NO_BAR = -1;
    static final double BUSY = -2;

    private static final int WIDTH = 440;
    private static final int ROW = 19;

    static Notice of(Status status, String text, boolean hasWorld, double progress) {
        String joining = hasWorld ? "" : "Joining Arena";
        return switch (status.phase()) {
            case CONNECTING -> new Notice("Joining Arena", text, Ink.GOOD, BUSY);
            case DOWNLOADING, CATCHING_UP ->
                new Notice(joining, text + " " + Math.round(100 * progress) + "%", Ink.GOOD, progress);
            case RECONNECTING, REPAIRING -> new Notice(joining, text, Ink.WARNING, BUSY);
            case CLOSED -> new Notice(ending(status, hasWorld), text, Ink.BAD, NO_BAR);
            default -> new Notice(joining, text, Ink.GOOD, NO_BAR);
        };
    }

    static Notice warning(String text) {
        return new Notice("", text, Ink.WARNING, NO_BAR);
    }

    private static String ending(Status status, boolean hasWorld) {
        if (status.reason() == Reason.UNREACHABLE) {
            return "No connection";
        }
        return hasWorld ? "Disconnected" : "Could not join";
    }

    void paint(Graphics2D g, Camera camera, long nowNs) {
        boolean card = !title.isEmpty();
        List<String> rows = Words.wrap(g, Ink.PLAIN, text, WIDTH - 56, 0);
        int height = (card ? 86 : 24) + rows.size() * ROW + (progress == NO_BAR ? 0 : 18);
        double centre = camera.width() / 2.0;
        double y = card ? (camera.height() - height) / 2.0 : camera.height() * 0.3 - height / 2.0;
        Ink.box(g, Ink.alpha(Ink.NIGHT, 0.94), centre - WIDTH / 2.0, y, WIDTH, height, 14);
        if (card) {
            Words.centred(g, Ink.TITLE, colour.equals(Ink.BAD) ? colour : Ink.TEXT, title, centre, y + 44);
            y += 48;
        }
        y += 7;
        for (String row : rows) {
            y += ROW;
            Words.centred(g, Ink.PLAIN, Ink.TEXT, row, centre, y);
        }
        if (progress != NO_BAR) {
            double length = WIDTH - 96;
            double left = centre - length / 2;
            double start = progress == BUSY ? 0.375 * (1 - Math.cos(nowNs / 3e8)) : 0;
            Ink.box(g, Ink.alpha(Ink.TEXT, 0.15), left, y + 14, length, 6, 3);
            Ink.box(g, colour, left + start * length, y + 14, length * (progress == BUSY ? 0.25 : progress), 6, 3);
        }
    }
}
