package dev.tactus.arena.window;

import dev.tactus.match.Replay;
import java.awt.Graphics2D;
import java.awt.Rectangle;

/** A replay's controls along the foot of the window. */
final class TimelineBar {
    static final int HEIGHT = 58;

    private TimelineBar() {}

    private static int top(Camera camera) {
        return camera.height() - Ink.MARGIN - HEIGHT;
    }

    static Rectangle button(Camera camera) {
        return new Rectangle(Ink.MARGIN + 10, top(camera) + 10, 38, 38);
    }

    private static Rectangle track(Camera camera) {
        return new Rectangle(Ink.MARGIN + 66, top(camera) + 37, Math.max(1, camera.width() - 2 * Ink.MARGIN - 88), 6);
    }

    /** Where the mouse takes hold of the track. */
    static Rectangle grip(Camera camera) {
        Rectangle grip = track(camera);
        grip.grow(12, 15);
        return grip;
    }

    /** How far along the track a point lies. Beyond its ends that is below 0 or above 1. */
    static double share(Camera camera, int x) {
        Rectangle track = track(camera);
        return (double) (x - track.x) / track.width;
    }

    static void paint(Graphics2D g, Camera camera, Timeline timeline, Replay<?> replay) {
        Ink.panel(g, Ink.MARGIN, top(camera), camera.width() - 2 * Ink.MARGIN, HEIGHT);
        double x = button(camera).getCenterX();
        double y = button(camera).getCenterY();
        Ink.dot(g, Ink.WARNING, x, y, 18);
        if (timeline.isPlaying()) {
            Ink.box(g, Ink.NIGHT, x - 6, y - 7, 4, 14, 1);
            Ink.box(g, Ink.NIGHT, x + 2, y - 7, 4, 14, 1);
        } else {
            Ink.soft(g, Ink.NIGHT, 2, Ink.polygon(x - 4, y - 7, x + 7, y, x - 4, y + 7));
        }
        Rectangle track = track(camera);
        double played = track.width * timeline.share();
        Ink.box(g, Ink.alpha(Ink.TEXT, 0.2), track.x, track.y, track.width, track.height, 3);
        Ink.box(g, Ink.WARNING, track.x, track.y, played, track.height, 3);
        Ink.dot(g, Ink.TEXT, track.x + played, track.getCenterY(), 7);

        String time = timeline.describe(replay.tickRate());
        double speed = timeline.speed();
        String pace = (speed < 1 ? "1/" + Math.round(1 / speed) : Long.toString(Math.round(speed))) + "× speed";
        String ticks = "tick " + timeline.tick() + " of " + replay.lastTick();
        int baseline = track.y - 14;
        Words.left(g, Ink.BOLD, Ink.TEXT, time, track.x, baseline);
        Words.left(g, Ink.PLAIN, Ink.MUTED, pace, track.x + Words.width(g, Ink.BOLD, time) + 18, baseline);
        String cut = replay.isComplete() ? "" : ", where the recording is cut off";
        Words.right(g, Ink.PLAIN, Ink.MUTED, ticks + cut, track.getMaxX(), baseline);
    }
}
