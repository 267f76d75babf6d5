package dev.tactus.arena.window;

import dev.tactus.match.Replay;
import java.awt.Graphics2D;
import java.awt.Rectangle;

/** A replay's controls along the foot of the window. */
final class TimelineBar {
    static final int HEIGHT = 58;

    private TimelineBar() {}

    private static int top(Camera camera) {
        return camera.height() - WindowTheme.MARGIN - HEIGHT;
    }

    static Rectangle button(Camera camera) {
        return new Rectangle(WindowTheme.MARGIN + 10, top(camera) + 10, 38, 38);
    }

    private static Rectangle track(Camera camera) {
        return new Rectangle(
                WindowTheme.MARGIN + 66,
                top(camera) + 37,
                Math.max(1, camera.width() - 2 * WindowTheme.MARGIN - 88),
                6);
    }

    /** The area in which a click starts dragging along the track. */
    static Rectangle dragArea(Camera camera) {
        Rectangle dragArea = track(camera);
        dragArea.grow(12, 15);
        return dragArea;
    }

    /** How far along the track a point lies. Beyond its ends that is below 0 or above 1. */
    static double share(Camera camera, int x) {
        Rectangle track = track(camera);
        return (double) (x - track.x) / track.width;
    }

    static void paint(Graphics2D g, Camera camera, ReplayTimeline timeline, Replay<?> replay) {
        Drawing.panel(g, WindowTheme.MARGIN, top(camera), camera.width() - 2 * WindowTheme.MARGIN, HEIGHT);
        double x = button(camera).getCenterX();
        double y = button(camera).getCenterY();
        Drawing.dot(g, WindowTheme.WARNING, x, y, 18);
        if (timeline.isPlaying()) {
            Drawing.box(g, WindowTheme.BACKGROUND, x - 6, y - 7, 4, 14, 1);
            Drawing.box(g, WindowTheme.BACKGROUND, x + 2, y - 7, 4, 14, 1);
        } else {
            Drawing.fillRounded(g, WindowTheme.BACKGROUND, 2, Drawing.polygon(x - 4, y - 7, x + 7, y, x - 4, y + 7));
        }
        Rectangle track = track(camera);
        double played = track.width * timeline.share();
        Drawing.box(g, Drawing.alpha(WindowTheme.TEXT, 0.2), track.x, track.y, track.width, track.height, 3);
        Drawing.box(g, WindowTheme.WARNING, track.x, track.y, played, track.height, 3);
        Drawing.dot(g, WindowTheme.TEXT, track.x + played, track.getCenterY(), 7);

        String time = timeline.describe(replay.tickRate());
        double speed = timeline.speed();
        String pace = (speed < 1 ? "1/" + Math.round(1 / speed) : Long.toString(Math.round(speed))) + "× speed";
        String ticks = "tick " + timeline.tick() + " of " + replay.lastTick();
        int baseline = track.y - 14;
        TextPainter.left(g, WindowTheme.BOLD, WindowTheme.TEXT, time, track.x, baseline);
        TextPainter.left(
                g,
                WindowTheme.PLAIN,
                WindowTheme.MUTED,
                pace,
                track.x + TextPainter.width(g, WindowTheme.BOLD, time) + 18,
                baseline);
        String cut = replay.isComplete() ? "" : ", where the recording is cut off";
        TextPainter.right(g, WindowTheme.PLAIN, WindowTheme.MUTED, ticks + cut, track.getMaxX(), baseline);
    }
}
