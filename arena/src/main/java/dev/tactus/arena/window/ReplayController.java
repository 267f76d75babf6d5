package dev.tactus.arena.window;

import dev.tactus.arena.Arena;
import dev.tactus.game.Tick;
import dev.tactus.match.ClientListener;
import dev.tactus.match.Replay;
import java.awt.Graphics2D;
import java.awt.event.KeyEvent;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Controls a replay: keys and mouse move the {@link ReplayTimeline}, and each frame steps or seeks the replay to match
 * it.
 */
final class ReplayController implements WindowController {
    private static final int SKIP_SECONDS = 5;

    private final Scene scene = new Scene();
    private final Replay<Arena> replay;
    private final ReplayTimeline timeline;
    private @Nullable String problem;
    private boolean dragging;

    ReplayController(Function<ClientListener<Arena>, Replay<Arena>> open) {
        replay = open.apply(new SceneUpdater());
        timeline = new ReplayTimeline(replay.firstTick(), replay.lastTick());
        scene.load(replay.state(), replay::name);
    }

    @Override
    public Scene scene() {
        return scene;
    }

    @Override
    public void frame(Camera camera, long elapsedNs) {
        scene.nowNs += elapsedNs;
        // Seeks at most once a frame, however often the mouse moved. It seeks to the tick before and then steps,
        // because drawing interpolates between two ticks.
        if (timeline.tick() < replay.tick() || timeline.tick() > replay.tick() + 1) {
            scene.chat.clear();
            replay.seek(Math.max(replay.firstTick(), timeline.tick() - 1));
        }
        if (!dragging) {
            timeline.advance(elapsedNs, replay.tickRate());
        }
        for (long due = timeline.tick() - replay.tick(); due > 0; due--) {
            replay.step();
        }
        scene.frame(timeline.fraction(), elapsedNs);
        camera.follow(scene);
    }

    @Override
    public void onPress(int key) {
        long skip = (long) SKIP_SECONDS * replay.tickRate();
        switch (key) {
            case KeyEvent.VK_SPACE -> timeline.toggle();
            case KeyEvent.VK_LEFT -> timeline.seek(timeline.tick() - skip);
            case KeyEvent.VK_RIGHT -> timeline.seek(timeline.tick() + skip);
            case KeyEvent.VK_HOME -> timeline.seekShare(0);
            case KeyEvent.VK_END -> timeline.seekShare(1);
            case KeyEvent.VK_COMMA -> timeline.pauseAndStep(-1);
            case KeyEvent.VK_PERIOD -> timeline.pauseAndStep(1);
            case KeyEvent.VK_UP -> timeline.scaleSpeed(2);
            case KeyEvent.VK_DOWN -> timeline.scaleSpeed(0.5);
            case KeyEvent.VK_TAB -> scene.focusNext();
            default -> {}
        }
    }

    @Override
    public void onPoint(Camera camera, int x, int y) {
        if (dragging) {
            timeline.seekShare(TimelineBar.share(camera, x));
        }
    }

    @Override
    public void onClick(Camera camera, int x, int y) {
        if (TimelineBar.button(camera).contains(x, y)) {
            timeline.toggle();
        } else {
            dragging = TimelineBar.dragArea(camera).contains(x, y);
            onPoint(camera, x, y);
        }
    }

    @Override
    public void onRelease() {
        dragging = false;
    }

    @Override
    public List<Hint> hints() {
        return List.of(
                new Hint("Space", timeline.isPlaying() ? "pause" : "play"),
                new Hint("← →", "skip"),
                new Hint(", .", "one tick"),
                new Hint("↑ ↓", "speed"),
                new Hint("Tab", "next player"));
    }

    @Override
    public int footerHeight() {
        return TimelineBar.HEIGHT + WindowTheme.MARGIN;
    }

    @Override
    public void paint(Graphics2D g, Camera camera) {
        TimelineBar.paint(g, camera, timeline, replay);
        if (problem != null) {
            StatusNotice.warning(problem).paint(g, camera, scene.nowNs);
        }
    }

    @Override
    public Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    @Override
    public void close() {
        replay.close();
    }

    private final class SceneUpdater implements ClientListener<Arena> {
        @Override
        public void onLoad(Arena state) {
            scene.load(state, replay::name);
        }

        @Override
        public void onAdvance(Arena state, long tick) {
            scene.advance(state);
        }

        @Override
        public void onTick(Arena state, Tick tick) {
            scene.read(tick);
        }

        @Override
        public void onEffect(Object effect, long tick) {
            scene.showEffect(effect);
        }

        @Override
        public void onDesync(long tick) {
            if (problem == null) {
                problem = "The replay is out of sync: this game does not arrive at its hash for tick " + tick + ".";
            }
        }
    }
}
