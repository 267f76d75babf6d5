package dev.tactus.arena.window;

import dev.tactus.match.Client;
import dev.tactus.match.Counter;
import dev.tactus.match.Statistics;
import dev.tactus.match.Status;
import java.awt.Color;
import java.awt.Graphics2D;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;

/** The overlay with the state of the link, of prediction and of the hash checks. */
final class NetworkPanel {
    static final int WIDTH = 262;
    private static final int LEFT = WindowTheme.MARGIN + 14;
    private static final int RIGHT = WindowTheme.MARGIN + WIDTH - 14;
    private static final int ROW = 21;
    private static final int SAMPLES = 58;
    private static final long SAMPLE_NS = 250_000_000;

    /** Oldest first. The panel shows samples, since figures that changed with every frame would be unreadable. */
    private final Deque<Sample> samples = new ArrayDeque<>();

    private record Sample(long atNs, double roundTripMs, double lossDown, double lossUp, long rollbacks, long ahead) {}

    void sample(Client<?> client, long nowNs) {
        if (!client.hasState()) {
            samples.clear();
        } else if (samples.isEmpty() || nowNs - samples.getLast().atNs() >= SAMPLE_NS) {
            if (samples.size() == SAMPLES) {
                samples.removeFirst();
            }
            Statistics figures = client.statistics();
            samples.addLast(new Sample(
                    nowNs,
                    figures.roundTripNs() / 1e6,
                    figures.lossDown(),
                    figures.lossUp(),
                    client.count(Counter.ROLLBACKS),
                    client.tick() - client.confirmedTick()));
        }
    }

    void paint(Graphics2D g, Client<?> client, int lagMs, int lossPercent) {
        if (samples.isEmpty()) {
            return;
        }
        Sample now = samples.getLast();
        Drawing.panel(g, WindowTheme.MARGIN, WindowTheme.MARGIN, WIDTH, 192 + ROW);
        int y = WindowTheme.MARGIN + 25;
        sync(g, client, y);
        graph(g, y + 42);
        y += 64;
        boolean relayed = client.statistics().path() == Statistics.Path.RELAYED;
        row(g, "Path", relayed ? "relayed" : "direct", relayed ? WindowTheme.WARNING : WindowTheme.TEXT, y);
        y += ROW;
        String roundTrip = format(now.roundTripMs() < 10 ? "%.1f ms" : "%.0f ms", now.roundTripMs());
        row(g, "Round trip", roundTrip, WindowTheme.TEXT, y);
        row(
                g,
                "Loss",
                format("%.0f%% down, %.0f%% up", 100 * now.lossDown(), 100 * now.lossUp()),
                WindowTheme.TEXT,
                y + ROW);
        String ahead = "on, " + now.ahead() + (now.ahead() == 1 ? " tick ahead" : " ticks ahead");
        boolean predicting = client.isPredictionEnabled();
        row(
                g,
                "Prediction",
                predicting ? ahead : "off",
                predicting ? WindowTheme.GOOD : WindowTheme.WARNING,
                y + 2 * ROW);
        row(g, "Rollbacks", Long.toString(now.rollbacks()), WindowTheme.TEXT, y + 3 * ROW);
        boolean added = lagMs > 0 || lossPercent > 0;
        String addition = added ? lagMs + " ms, " + lossPercent + "% loss" : "nothing";
        row(g, "Added", addition, added ? WindowTheme.WARNING : WindowTheme.MUTED, y + 4 * ROW);
    }

    private static void sync(Graphics2D g, Client<?> client, int y) {
        long checks = client.count(Counter.HASH_CHECKS);
        long repairs = client.count(Counter.REPAIRS);
        boolean drifted = client.count(Counter.DESYNCS) > repairs;
        boolean linked = client.status().phase() != Status.Phase.RECONNECTING;
        String state = drifted ? "Out of sync" : !linked ? "No link" : checks == 0 ? "Unchecked" : "In sync";
        Drawing.dot(
                g,
                drifted || !linked ? WindowTheme.BAD : checks == 0 ? WindowTheme.WARNING : WindowTheme.GOOD,
                LEFT + 5,
                y - 5,
                5);
        TextPainter.left(g, WindowTheme.BOLD, WindowTheme.TEXT, state, LEFT + 17, y);
        String record = repairs > 0 ? repairs + " repaired" : checks + (checks == 1 ? " hash" : " hashes") + " checked";
        TextPainter.right(
                g, WindowTheme.SMALL, repairs > 0 ? WindowTheme.WARNING : WindowTheme.MUTED, record, RIGHT, y);
    }

    /** The recent round trips, with the newest on the right. */
    private void graph(Graphics2D g, int bottom) {
        double scaleMs = samples.stream().mapToDouble(Sample::roundTripMs).reduce(100, Math::max);
        int x = RIGHT - 4 * samples.size();
        Drawing.box(g, Drawing.alpha(WindowTheme.TEXT, 0.12), LEFT, bottom - 1, RIGHT - LEFT, 1, 0);
        for (Sample sample : samples) {
            int height = 2 + (int) (28 * sample.roundTripMs() / scaleMs);
            g.setColor(
                    sample.roundTripMs() < 80
                            ? WindowTheme.GOOD
                            : sample.roundTripMs() < 200 ? WindowTheme.WARNING : WindowTheme.BAD);
            g.fillRect(x + 1, bottom - height, 3, height);
            x += 4;
        }
    }

    private static void row(Graphics2D g, String name, String value, Color colour, int y) {
        TextPainter.left(g, WindowTheme.PLAIN, WindowTheme.MUTED, name, LEFT, y);
        TextPainter.right(g, WindowTheme.PLAIN, colour, value, RIGHT, y);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
