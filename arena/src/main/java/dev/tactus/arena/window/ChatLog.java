package dev.tactus.arena.window;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The last lines of chat, with notes of who came and went. */
final class ChatLog {
    static final int MAX_LINES = 9;

    /** Stands in for the player in a line that comes from the server or from the window itself. */
    static final int NOBODY = -1;

    private final Deque<Line> lines = new ArrayDeque<>();

    record Line(int player, String name, String text, long sinceNs) {}

    Line add(int player, String name, String text, long nowNs) {
        if (lines.size() == MAX_LINES) {
            lines.removeLast();
        }
        Line line = new Line(player, name, text, nowNs);
        lines.addFirst(line);
        return line;
    }

    void clear() {
        lines.clear();
    }

    List<Line> newestFirst() {
        return List.copyOf(lines);
    }
}
