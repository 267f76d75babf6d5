package dev.tactus.internal.aeron;

import dev.tactus.internal.gate.StreamLayout;
import io.aeron.Aeron;
import io.aeron.driver.Configuration;
import io.aeron.driver.MediaDriver;
import io.aeron.driver.ThreadingMode;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.agrona.BitUtil;
import org.agrona.concurrent.EpochClock;
import org.agrona.concurrent.NoOpLock;
import org.agrona.concurrent.status.CountersReader;

/** How a driver and its client differ from Aeron's defaults, which suit separate processes in a data centre. */
final class DriverConfiguration {
    /** How often the driver's timers run after a stream has closed. */
    static final long TIMER_NS = TimeUnit.MILLISECONDS.toNanos(20);

    private static final int MIB = 1 << 20;
    /** Command, broadcast and error buffers at their least, the loss report, and a first channel. */
    private static final int FIXED_BYTES = 9 * MIB;

    private static final int COUNTERS_PER_CHANNEL = 14;
    /** Disables Aeron's timeouts. Driver and client share a thread, and the engine times out its peers itself. */
    private static final long FOREVER_NS = TimeUnit.DAYS.toNanos(3650);
    /**
     * Aeron's client keeps a closed log mapped for one second, in case another thread still reads it. No other thread
     * does here, so its clock runs fast to free the memory sooner.
     */
    private static final int CLIENT_CLOCK_SPEED = 16;

    private DriverConfiguration() {}

    /** The space that a driver needs to start. */
    static long startBytes(int channels) {
        int values = counterBytes(channels);
        return (long) FIXED_BYTES + values + Configuration.countersMetadataBufferLength(values);
    }

    static MediaDriver.Context driver(Path directory, int channels) {
        return new MediaDriver.Context()
                .aeronDirectoryName(directory.toString())
                .threadingMode(ThreadingMode.INVOKER)
                .asyncTaskExecutorThreads(0)
                .printConfigurationOnStart(false)
                .useWindowsHighResTimer(false)
                .epochClock(steadyClock())
                .timerIntervalNs(TIMER_NS / 2)
                .clientLivenessTimeoutNs(FOREVER_NS)
                .publicationUnblockTimeoutNs(2 * FOREVER_NS)
                .imageLivenessTimeoutNs(FOREVER_NS)
                .publicationConnectionTimeoutNs(FOREVER_NS)
                .statusMessageTimeoutNs(FOREVER_NS)
                .publicationLingerTimeoutNs(0)
                .reResolutionCheckIntervalNs(0)
                .counterFreeToReuseTimeoutNs(TIMER_NS)
                .counterValuesBufferLength(counterBytes(channels))
                .mtuLength(StreamLayout.MTU)
                // UdpSockets sizes the socket buffers and SocketRole sets the windows. These two values only
                // satisfy the driver's validation.
                .socketRcvbufLength(0)
                .initialWindowLength(StreamLayout.MTU)
                .termBufferSparseFile(false)
                .performStorageChecks(false);
    }

    static Aeron.Context client(MediaDriver.Context driver) {
        return LogFileMapper.install(
                        new Aeron.Context(), driver.aeronDirectory().toPath())
                .aeronDirectoryName(driver.aeronDirectoryName())
                .useConductorAgentInvoker(true)
                .clientLock(NoOpLock.INSTANCE)
                .epochClock(driver.epochClock())
                .nanoClock(() -> System.nanoTime() * CLIENT_CLOCK_SPEED)
                .driverTimeoutMs(TimeUnit.NANOSECONDS.toMillis(FOREVER_NS))
                .resourceLingerDurationNs(0)
                .preTouchMappedMemory(true);
    }

    private static int counterBytes(int channels) {
        return BitUtil.align(channels * COUNTERS_PER_CHANNEL * CountersReader.COUNTER_LENGTH, MIB);
    }

    /** An epoch clock that is unaffected when the system's clock is set. */
    private static EpochClock steadyClock() {
        long startMs = System.currentTimeMillis();
        long startNs = System.nanoTime();
        return () -> startMs + TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNs);
    }
}
