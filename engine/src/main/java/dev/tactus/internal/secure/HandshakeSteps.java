package dev.tactus.internal.secure;

import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.platform.Platform;
import dev.tactus.match.Counter;
import java.lang.System.Logger.Level;
import java.security.GeneralSecurityException;
import java.util.function.LongConsumer;
import java.util.function.ObjLongConsumer;

/** Runs the steps of one key exchange off the network thread, and each step's continuation back on it. */
public final class HandshakeSteps {
    /** The costly part of a step. */
    public interface Step {
        /** Returns what to do next, on the network thread. */
        LongConsumer run() throws GeneralSecurityException;
    }

    private static final System.Logger LOG = System.getLogger(HandshakeSteps.class.getName());

    private final Platform platform;
    private final Mailbox mailbox;
    private final LongConsumer onForged;
    private final ObjLongConsumer<Throwable> onError;
    private volatile boolean cancelled;

    /** A step that fails is counted, and leads to {@code onForged}. */
    public HandshakeSteps(Platform platform, Mailbox mailbox, LongConsumer onForged) {
        this(platform, mailbox, onForged, (cause, nowNs) -> LOG.log(Level.ERROR, "A key exchange failed", cause));
    }

    /** Anything else that a step throws goes to {@code onError}, on the network thread. */
    public HandshakeSteps(
            Platform platform, Mailbox mailbox, LongConsumer onForged, ObjLongConsumer<Throwable> onError) {
        this.onError = onError;
        this.platform = platform;
        this.mailbox = mailbox;
        this.onForged = onForged;
    }

    /** Starts a step. */
    public void run(Step step) {
        platform.handshakeWork().execute(() -> {
            if (cancelled) {
                return;
            }
            LongConsumer then = attempt(step);
            mailbox.post(nowNs -> {
                if (!cancelled) {
                    then.accept(nowNs);
                }
            });
        });
    }

    /**
     * Drops a step that still waits for a worker, and the continuation of one that is running. A client that waits too
     * long dials again, so workers that ran abandoned steps would fall ever further behind.
     */
    public void cancel() {
        cancelled = true;
    }

    private LongConsumer attempt(Step step) {
        try {
            return step.run();
        } catch (GeneralSecurityException e) {
            platform.counters().increment(Counter.FORGED);
            return onForged;
        } catch (Throwable e) {
            return nowNs -> onError.accept(e, nowNs);
        }
    }
}
