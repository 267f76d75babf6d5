package dev.tactus.arena.window;

import dev.tactus.arena.Arena;
import dev.tactus.match.Client;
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

    private final WindowController controller;
    private final LongSupplier clockNs;
    private final JFrame frame;
    private final ArenaPanel panel;
    private final Timer timer;
    private final int framesPerSecond;
    private long lastFrameNs;
    private volatile boolean open = true;
    private volatile Optional<String> problem = Optional.empty();
    private volatile @Nullable Throwable failure;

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
     * @param join makes a client with the given listener; called again, on Swing's thread, if the player tries again
     * @param spectator whether that client joins as a spectator
     * @param emulator what the keys for lag and loss control; if null, those keys are off
     * @param clockNs a monotonic clock
     */
    public static ArenaWindow play(
            String title,
            Function<ClientListener<Arena>, Client<Arena>> join,
            boolean spectator,
            @Nullable LinkEmulatorControl emulator,
            LongSupplier clockNs) {
        return open(title, new LiveController(join, spectator, emulator), clockNs);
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
        panel.registerKeyboardAction(
                event -> open = false,
                KeyStroke.getKeyStroke(KeyEvent.VK_Q, InputEvent.CTRL_DOWN_MASK),
                JComponent.WHEN_IN_FOCUSED_WINDOW);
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

    private void frame() {
        if (!open) {
            // Stopping the timer does not take back an event that is already queued.
            return;
        }
        controller.awaitFrame(framesPerSecond);
        long nowNs = clockNs.getAsLong();
        panel.frame(nowNs - lastFrameNs);
        lastFrameNs = nowNs;
        problem = controller.problem();
        if ((frame.getExtendedState() & JFrame.ICONIFIED) == 0) {
            panel.paintImmediately(0, 0, panel.getWidth(), panel.getHeight());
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
            controller.close();
            return this;
        });
        Throwable cause = failure;
        if (cause != null) {
            throw unchecked(cause);
        }
    }

    private static ArenaWindow onSwingThread(Supplier<ArenaWindow> work) {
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
