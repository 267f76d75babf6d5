package dev.tactus.bench.loss;

import dev.tactus.bench.harness.TaskGroup;
import io.aeron.Aeron;
import io.aeron.CommonContext;
import io.aeron.Publication;
import io.aeron.driver.MediaDriver;
import io.aeron.driver.ThreadingMode;
import io.aeron.exceptions.AeronEvent;
import io.aeron.exceptions.AeronException;
import org.agrona.CloseHelper;
import org.agrona.DirectBuffer;
import org.agrona.ErrorHandler;
import org.agrona.concurrent.IdleStrategy;
import org.agrona.concurrent.SleepingIdleStrategy;

/**
 * A stock Aeron driver and its client, in the shared mode that Aeron advises where cores are few. Loss recovery, flow
 * control and timeouts are Aeron's defaults.
 */
final class ReliableAeronDriver implements AutoCloseable {
    static final int STREAM = 1;

    /** The least that still allows the default window of 128 KiB. */
    private static final int TERM_BYTES = 256 << 10;

    /** As on a Tactus server, since all of a driver's streams share one socket. */
    private static final int SOCKET_BYTES = 4 << 20;

    private final MediaDriver driver;
    private final Aeron aeron;

    ReliableAeronDriver(TaskGroup tasks) {
        ErrorHandler errors = error -> {
            // Aeron also reports what it survives, such as an unreachable port.
            if (AeronException.isFatal(error) || !(error instanceof AeronException || error instanceof AeronEvent)) {
                tasks.fail("Aeron", error);
            }
        };
        driver = MediaDriver.launch(new MediaDriver.Context()
                .aeronDirectoryName(CommonContext.generateRandomDirName())
                .dirDeleteOnShutdown(true)
                .threadingMode(ThreadingMode.SHARED)
                .sharedIdleStrategy(idle())
                .publicationTermBufferLength(TERM_BYTES)
                .socketRcvbufLength(SOCKET_BYTES)
                .errorHandler(errors));
        try {
            aeron = Aeron.connect(new Aeron.Context()
                    .aeronDirectoryName(driver.aeronDirectoryName())
                    .errorHandler(errors));
        } catch (RuntimeException e) {
            driver.close();
            throw e;
        }
    }

    /**
     * Sleeps 100 us, a tenth of the longest sleep of Aeron's default strategy. Spinning would starve the other threads.
     */
    static IdleStrategy idle() {
        return new SleepingIdleStrategy(100_000);
    }

    /** Returns whether Aeron accepted the message. If not, the caller keeps it and tries again. */
    static boolean offer(Publication publication, DirectBuffer message) {
        long result = publication.offer(message);
        return (result == Publication.ADMIN_ACTION ? publication.offer(message) : result) > 0;
    }

    Aeron aeron() {
        return aeron;
    }

    @Override
    public void close() {
        CloseHelper.closeAll(aeron, driver);
    }
}
