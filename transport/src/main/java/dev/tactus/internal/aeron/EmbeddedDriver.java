package dev.tactus.internal.aeron;

import dev.tactus.internal.gate.AeronFrameWriter;
import dev.tactus.internal.gate.StreamLayout;
import dev.tactus.internal.loop.TransportWork;
import io.aeron.Aeron;
import io.aeron.ExclusivePublication;
import io.aeron.Subscription;
import io.aeron.driver.MediaDriver;
import io.aeron.logbuffer.LogBufferDescriptor;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.agrona.CloseHelper;
import org.agrona.LangUtil;
import org.agrona.concurrent.Agent;
import org.jspecify.annotations.Nullable;

/**
 * An Aeron media driver and its Aeron client, both run by the network thread. Their duty cycle visits every stream,
 * which is too slow to run for each datagram. So open streams bypass it (see {@link DriverInternals}), and it runs
 * often only while streams close. Opening one runs only the conductors.
 */
public final class EmbeddedDriver implements TransportWork {
    private static final System.Logger LOG = System.getLogger(EmbeddedDriver.class.getName());
    private static final long MIN_PAUSE_NS = TimeUnit.MILLISECONDS.toNanos(1);
    /** Freeing a stream takes several of the driver's timer intervals, and some of its client's. */
    private static final long CLEANUP_NS = TimeUnit.MILLISECONDS.toNanos(500);

    private static final long IDLE_INTERVAL_NS = TimeUnit.SECONDS.toNanos(10);
    private static final int CYCLES_PER_TURN = 16;
    /** Driver and client each handle one command a cycle. This limit is enough even if all channels close at once. */
    private static final int CYCLES_PER_COMMAND = 100_000;

    private static final String NO_ERROR = "it gave no reason";
    private static final int SPARE_BYTES = 256 * 1024;

    private final Queue<Runnable> closings = new ArrayDeque<>();
    private final Queue<InboundImage> pendingStatus = new ArrayDeque<>();
    private final AeronFrameWriter writer = new AeronFrameWriter();
    private final DriverDirectory directory;
    private final MediaDriver mediaDriver;
    private final Aeron aeron;
    private final Agent driverAgent;
    private final Agent conductorAgent;
    private final Agent clientAgent;
    private StreamPair.@Nullable Output nextOutput;
    private @Nullable ReceiveEndpoint newestReceiveEndpoint;
    private @Nullable SendEndpoint newestSendEndpoint;
    private long lastTurnNs = System.nanoTime();
    private long lastChangeNs = lastTurnNs;
    private String lastError = NO_ERROR;
    private boolean isUrgent;

    /**
     * Starts a driver in a new directory.
     *
     * @param channels how many channels it must have counters for
     * @throws java.io.UncheckedIOException if there is no place or no space for the directory
     */
    public EmbeddedDriver(int channels) {
        boolean interrupted = Thread.interrupted();
        DriverDirectory made = null;
        MediaDriver launched = null;
        try {
            made = DriverDirectory.create(DriverDirectory.parent());
            made.prepare(DriverConfiguration.startBytes(channels));
            launched = MediaDriver.launch(withCustomEndpoints(
                    DriverConfiguration.driver(made.contents(), channels).errorHandler(this::onError)));
            aeron = Aeron.connect(DriverConfiguration.client(launched.context()).errorHandler(this::onError));
        } catch (RuntimeException | Error e) {
            CloseHelper.quietCloseAll(launched, made);
            throw e;
        } finally {
            restore(interrupted);
        }
        directory = made;
        mediaDriver = launched;
        // The agents are called directly, because Aeron's invokers stop for good once their thread is interrupted.
        driverAgent = mediaDriver.sharedAgentInvoker().agent();
        conductorAgent = DriverInternals.conductor(mediaDriver);
        clientAgent = aeron.conductorAgentInvoker().agent();
    }

    @Override
    public void work(long nowNs) {
        lastTurnNs = nowNs;
        while (!closings.isEmpty()) {
            lastChangeNs = nowNs;
            closings.remove().run();
        }
        // A change passes between the driver's parts one cycle at a time.
        isUrgent = true;
        for (int i = 0; i < CYCLES_PER_TURN && isUrgent; i++) {
            isUrgent = cycle(driverAgent) > 0;
        }
    }

    @Override
    public long deadlineNs() {
        long usualNs = lastTurnNs - lastChangeNs < CLEANUP_NS ? DriverConfiguration.TIMER_NS : IDLE_INTERVAL_NS;
        return lastTurnNs + (isUrgent ? MIN_PAUSE_NS : usualNs);
    }

    @Override
    public void workBetweenTicks(long tickNs) {
        for (InboundImage stream = pendingStatus.poll(); stream != null; stream = pendingStatus.poll()) {
            stream.sendStatus();
        }
    }

    @Override
    public void release() {
        boolean interrupted = Thread.interrupted();
        try {
            CloseHelper.closeAll(aeron, mediaDriver, directory);
        } finally {
            restore(interrupted);
        }
    }

    void sendStatusSoon(InboundImage stream) {
        pendingStatus.add(stream);
    }

    void forget(InboundImage stream) {
        pendingStatus.remove(stream);
    }

    /** Defers closing a stream to the next {@link #work}, when no receiver can be reading the log that it unmaps. */
    void closeSoon(Runnable closing) {
        closings.add(closing);
        isUrgent = true;
    }

    Subscription subscribe(String uri, int streamId) {
        long id = aeron.asyncAddSubscription(uri, streamId);
        return cycleUntil(() -> aeron.getSubscription(id));
    }

    /** Adds a publication, whose new endpoint sends to the output. */
    ExclusivePublication publish(String uri, int streamId, StreamPair.Output output) {
        nextOutput = output;
        long id = aeron.asyncAddExclusivePublication(uri, streamId);
        return cycleUntil(() -> aeron.getExclusivePublication(id));
    }

    /**
     * Throws with the cause unless the two logs of a channel can be made. Any thread may call it.
     *
     * @throws java.io.UncheckedIOException with a message for the host
     */
    public void requireSpace() {
        directory.prepare(2L * StreamLayout.TERM_BYTES * LogBufferDescriptor.PARTITION_COUNT + SPARE_BYTES);
    }

    /** The writer that all channels of this driver share. */
    public AeronFrameWriter writer() {
        return writer;
    }

    ReceiveEndpoint newestReceiveEndpoint() {
        return Objects.requireNonNull(newestReceiveEndpoint);
    }

    SendEndpoint newestSendEndpoint() {
        return Objects.requireNonNull(newestSendEndpoint);
    }

    /** Runs the conductors until a command has its result. No other thread is involved, so this never blocks. */
    <T> T cycleUntil(Supplier<@Nullable T> result) {
        lastError = NO_ERROR;
        return uninterrupted(() -> {
            for (int i = 0; i < CYCLES_PER_COMMAND; i++) {
                int work = cycle(conductorAgent);
                T value = result.get();
                if (value != null) {
                    return value;
                }
                if (work == 0 && !aeron.hasActiveCommands()) {
                    break;
                }
            }
            throw new IllegalStateException("Aeron could not open a stream: " + lastError);
        });
    }

    /** Clears the thread's interrupt during the action, since an interrupt closes a file that is being mapped. */
    static <T> T uninterrupted(Supplier<T> action) {
        boolean interrupted = Thread.interrupted();
        try {
            return action.get();
        } finally {
            restore(interrupted);
        }
    }

    /** Keeps the error for {@link #cycleUntil} to quote. An error that affects a game also makes that call fail. */
    private void onError(Throwable error) {
        Throwable root = error;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        lastError = root.toString();
        LOG.log(Level.DEBUG, "Aeron reported an error", error);
    }

    private int cycle(Agent driverPart) {
        try {
            return driverPart.doWork() + clientAgent.doWork();
        } catch (Exception e) {
            LangUtil.rethrowUnchecked(e);
            return 0;
        }
    }

    private MediaDriver.Context withCustomEndpoints(MediaDriver.Context tuned) {
        return tuned.receiveChannelEndpointSupplier((channel, dispatcher, status, context) -> {
                    newestReceiveEndpoint = new ReceiveEndpoint(channel, dispatcher, status, context);
                    return newestReceiveEndpoint;
                })
                .sendChannelEndpointSupplier((channel, status, context) -> {
                    newestSendEndpoint = new SendEndpoint(channel, status, context, Objects.requireNonNull(nextOutput));
                    return newestSendEndpoint;
                });
    }

    private static void restore(boolean interrupted) {
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
