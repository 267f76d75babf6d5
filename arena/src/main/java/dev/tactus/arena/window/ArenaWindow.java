package dev.tactus.arena.window;

import dev.tactus.arena.Arena;
import dev.tactus.match.ClientListener;
import dev.tactus.match.Replay;
import java.awt.AWTError;
import java.awt.Dimension;
import java.awt.DisplayMode;
import java.awt.EventQueue;
import java.awt.GraphicsEnvironment;
import java.awt.HeadlessException;
import java.awt.Rectangle;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import javax.swing.JComponent;
import javax.swing.JFrame;
import javax.swing.KeyStroke;
import javax.swing.Timer;
import javax.swing.WindowConstants;
import org.jspecify.annotations.Nullable;

/**
 * A window that shows a match or a replay. It polls and draws on Swing's thread. One other thread opens it, checks
 * {@link #isOpen} and closes it.
 */
public final class ArenaWindow implements AutoCloseable {
    private static final Dimension SIZE = new Dimension(1232, 770);
    private static final Dimension MIN_SIZE = new Dimension(800, 560);
    private static final int MIN_FRAMES_PER_SECOND = 60;
    private static final int MAX_FRAMES_PER_SECOND = 240;

    /**
     * Swing's timer ends this long before a frame, and {@code Client.awaitFrame} waits out the rest. Swing's thread is
     * free until then, so most keys are sent as they are pressed, without waiting for a frame.
     */
    private static final long TIMER_LEAD_NS = 2_000_000;

    private final LongSupplier clockNs;
    private final JFrame frame;
    private final Timer timer;
    private final int framesPerSecond;
    private WindowController controller;
    private ArenaPanel panel;
    private @Nullable ArenaMenu menu;
    private @Nullable Joining joining;
    private long lastFrameNs;
    private volatile boolean open = true;
    private volatile Optional<String> problem = Optional.empty();
    private volatile @Nullable Throwable failure;

    /** A match that will replace the one that is showing, if its server lets the player in. */
    private record Joining(String title, LiveController controller, CompletableFuture<Optional<String>> refusal) {}

    private ArenaWindow(String title, WindowController controller, LongSupplier clockNs) {
        this.controller = controller;
        this.clockNs = clockNs;
        frame = new JFrame(title);
        panel = new ArenaPanel(controller, this::fail);
        DisplayMode mode = frame.getGraphicsConfiguration().getDevice().getDisplayMode();
        framesPerSecond = Math.max(MIN_FRAMES_PER_SECOND, Math.min(MAX_FRAMES_PER_SECOND, mode.getRefreshRate()));
        timer = new Timer(0, event -> frame());
        timer.setRepeats(false);
        // Coalescing would drop an event that falls due before the last one has returned, and the frames would end.
        timer.setCoalesce(false);
    }

    /** Why no window can be opened here, in a sentence, or empty if one can. */
    public static Optional<String> obstacle() {
        try {
            GraphicsEnvironment.getLocalGraphicsEnvironment().getDefaultScreenDevice();
            return Optional.empty();
        } catch (HeadlessException e) {
            return Optional.of("There is no display, or this Java is a headless one.");
        } catch (AWTError | LinkageError e) {
            return Optional.of("The display cannot be used: " + e.getMessage());
        }
    }

    /**
     * Joins a match and opens a window on it. A refusal or a lost connection shows in the window, which stays open.
     *
     * @param clockNs a monotonic clock
     */
    public static ArenaWindow play(LiveMatch match, LongSupplier clockNs) {
        return open(match.title(), new LiveController(match), clockNs);
    }

    /**
     * Opens a replay, and then a window on it.
     *
     * @param open opens the replay with the given listener; what it throws comes out of this call
     * @param clockNs a monotonic clock
     */
    public static ArenaWindow replay(
            String title, Function<ClientListener<Arena>, Replay<Arena>> open, LongSupplier clockNs) {
        return open(title, new ReplayController(open), clockNs);
    }

    private static ArenaWindow open(String title, WindowController controller, LongSupplier clockNs) {
        try {
            return onSwingThread(() -> new ArenaWindow(title, controller, clockNs).showFrame());
        } catch (RuntimeException | Error e) {
            controller.close();
            throw e;
        }
    }

    private ArenaWindow showFrame() {
        Rectangle screen = GraphicsEnvironment.getLocalGraphicsEnvironment().getMaximumWindowBounds();
        panel.setPreferredSize(
                new Dimension(Math.min(SIZE.width, screen.width - 40), Math.min(SIZE.height, screen.height - 60)));
        onKey(KeyStroke.getKeyStroke(KeyEvent.VK_Q, InputEvent.CTRL_DOWN_MASK), () -> open = false);
        frame.setBackground(WindowTheme.BACKGROUND);
        frame.setContentPane(panel);
        frame.setIconImage(new ScenerySprites(32).tree(0, 0).image());
        frame.setDefaultCloseOperation(WindowConstants.DO_NOTHING_ON_CLOSE);
        frame.addWindowListener(new WindowAdapter() {
            @Override
            public void windowClosing(WindowEvent event) {
                open = false;
            }
        });
        frame.pack();
        frame.setMinimumSize(MIN_SIZE);
        frame.setLocationRelativeTo(null);
        frame.setVisible(true);
        panel.requestFocusInWindow();
        lastFrameNs = clockNs.getAsLong();
        timer.start();
        return this;
    }

    private void onKey(KeyStroke key, Runnable action) {
        frame.getRootPane().registerKeyboardAction(event -> action.run(), key, JComponent.WHEN_IN_FOCUSED_WINDOW);
    }

    /**
     * Gives the window a menu, and opens it.
     *
     * @param hostNote two short lines on who will be able to join a game that is hosted here
     */
    public ArenaMenu addMenu(String playerName, String hostNote) {
        return onSwingThread(() -> {
            ArenaMenu added = new ArenaMenu(playerName, hostNote, this::followMenu);
            menu = added;
            frame.setGlassPane(added.panel);
            onKey(KeyStroke.getKeyStroke(KeyEvent.VK_ESCAPE, 0), () -> added.setOpen(!added.isOpen()));
            added.setOpen(true);
            frame.validate();
            return added;
        });
    }

    private void followMenu() {
        if (menu != null) {
            panel.onMenu(menu.isOpen());
            if (menu.isOpen()) {
                menu.panel.focusFirst();
            } else {
                panel.requestFocusInWindow();
            }
        }
    }

    /**
     * Joins another match while the present one goes on, and leaves that once the new server has let the player in. It
     * throws what the match's {@code join} throws.
     *
     * @return why the player was not let in, or empty once the window shows the new match
     */
    public CompletionStage<Optional<String>> switchTo(LiveMatch match) {
        cancelSwitch();
        Joining next = new Joining(match.title(), new LiveController(match), new CompletableFuture<>());
        EventQueue.invokeLater(() -> joining = next);
        return next.refusal();
    }

    /** Gives up a {@link #switchTo} that has no result yet. When this returns, each has one. */
    public void cancelSwitch() {
        onSwingThread(() -> {
            giveUpJoining("The player gave up.");
            return this;
        });
    }

    private void giveUpJoining(String why) {
        Joining failed = joining;
        joining = null;
        if (failed != null) {
            failed.controller().close();
            failed.refusal().complete(Optional.of(why));
        }
    }

    private void pollJoining(Joining next, long elapsedNs) {
        next.controller().frame(new Camera(), elapsedNs);
        Optional<String> refusal = next.controller().problem();
        if (refusal.isPresent()) {
            giveUpJoining(refusal.get());
        } else if (next.controller().hasAnswer()) {
            WindowController left = controller;
            joining = null;
            controller = next.controller();
            panel = new ArenaPanel(controller, this::fail);
            frame.setTitle(next.title());
            frame.setContentPane(panel);
            frame.validate();
            if (menu != null) {
                menu.setOpen(false);
            }
            left.close();
            next.refusal().complete(Optional.empty());
        }
    }

    private void frame() {
        if (!open) {
            // Stopping the timer does not take back an event that is already queued.
            return;
        }
        controller.awaitFrame(framesPerSecond);
        long nowNs = clockNs.getAsLong();
        try {
            if (joining != null) {
                pollJoining(joining, nowNs - lastFrameNs);
            }
        } catch (RuntimeException | Error e) {
            fail(e);
        }
        panel.frame(nowNs - lastFrameNs);
        lastFrameNs = nowNs;
        problem = controller.problem();
        if ((frame.getExtendedState() & JFrame.ICONIFIED) == 0) {
            frame.getRootPane().paintImmediately(0, 0, panel.getWidth(), panel.getHeight());
            // X11 would otherwise hold frames back until its buffer is full.
            panel.getToolkit().sync();
        }
        if (open) {
            long leadNs = controller.pacesFrames() ? TIMER_LEAD_NS : 0;
            long leftNs = nowNs + 1_000_000_000L / framesPerSecond - leadNs - clockNs.getAsLong();
            timer.setInitialDelay((int) Math.max(0, leftNs / 1_000_000));
            timer.restart();
        }
    }

    private void fail(Throwable cause) {
        timer.stop();
        if (open) {
            failure = cause;
            open = false;
        }
    }

    /** False once the player has asked to quit, or after a failure, which {@link #close} then throws. */
    public boolean isOpen() {
        return open;
    }

    /** The problem that the window is showing: a refusal, a lost connection or a replay that is out of sync. */
    public Optional<String> problem() {
        return problem;
    }

    /** Closes the window and leaves the match. Rethrows any failure of the game, the replay file or the drawing. */
    @Override
    public void close() {
        onSwingThread(() -> {
            open = false;
            timer.stop();
            frame.dispose();
            giveUpJoining("The window was closed.");
            controller.close();
            return this;
        });
        Throwable cause = failure;
        if (cause != null) {
            throw unchecked(cause);
        }
    }

    private static <T> T onSwingThread(Supplier<T> work) {
        try {
            return CompletableFuture.supplyAsync(work, EventQueue::invokeLater).join();
        } catch (CompletionException e) {
            throw unchecked(e.getCause() == null ? e : e.getCause());
        }
    }

    private static RuntimeException unchecked(Throwable cause) {
        if (cause instanceof Error error) {
            throw error;
        }
        return (RuntimeException) cause;
    }
}
