package dev.tactus.internal.aeron;

import static java.lang.invoke.MethodType.methodType;

import io.aeron.driver.DataPacketDispatcher;
import io.aeron.driver.MediaDriver;
import io.aeron.driver.NetworkPublication;
import io.aeron.driver.PublicationImage;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.Objects;
import org.agrona.collections.Int2ObjectHashMap;
import org.agrona.concurrent.Agent;

/**
 * Calls the steps of the driver's duty cycle for a single stream, through method handles. Aeron's public API runs them
 * only for all streams at once, which would make a tick's cost quadratic in the number of clients.
 */
final class DriverInternals {
    private static final MethodHandle SEND = find(NetworkPublication.class, "send", methodType(int.class, long.class));
    private static final MethodHandle UPDATE_LIMIT =
            find(NetworkPublication.class, "updatePublisherPositionAndLimit", methodType(int.class));
    private static final MethodHandle CLEAN =
            find(PublicationImage.class, "trackRebuild", methodType(int.class, long.class));
    private static final MethodHandle MOVE_WINDOW =
            find(PublicationImage.class, "sendPendingStatusMessage", methodType(int.class, long.class));

    private DriverInternals() {}

    /** Sends the next frame in the log, and returns the bytes that it covers. */
    static int send(NetworkPublication publication, long nowNs) {
        try {
            return (int) SEND.invokeExact(publication, nowNs);
        } catch (Throwable t) {
            throw unchecked(t);
        }
    }

    /** Cleans the log behind the sender and lets the publisher go on. Returns 0 if there was nothing to do. */
    static int updateLimit(NetworkPublication publication) {
        try {
            return (int) UPDATE_LIMIT.invokeExact(publication);
        } catch (Throwable t) {
            throw unchecked(t);
        }
    }

    /** Cleans the log behind the receiver and lets the image take later frames. Returns 0 if there was nothing to do. */
    static int clean(PublicationImage image, long nowNs) {
        try {
            return (int) CLEAN.invokeExact(image, nowNs) + (int) MOVE_WINDOW.invokeExact(image, nowNs);
        } catch (Throwable t) {
            throw unchecked(t);
        }
    }

    /** Finds the driver's image of a stream that it has accepted. */
    static PublicationImage image(DataPacketDispatcher dispatcher, int streamId, int sessionId) {
        Object stream = entry(dispatcher, "streamInterestByIdMap", streamId);
        return (PublicationImage) entry(stream, "activeImageByIdMap", sessionId);
    }

    /** The part of a driver that opens streams. It calls the sender and the receiver directly, as they share its thread. */
    static Agent conductor(MediaDriver driver) {
        return (Agent) field(field(driver.context(), "driverConductorProxy"), "driverConductor");
    }

    private static Object entry(Object owner, String map, int key) {
        return Objects.requireNonNull(((Int2ObjectHashMap<?>) field(owner, map)).get(key));
    }

    private static Object field(Object owner, String name) {
        try {
            Field field = owner.getClass().getDeclaredField(name);
            field.setAccessible(true);
            return field.get(owner);
        } catch (ReflectiveOperationException e) {
            throw wrongVersion(e);
        }
    }

    private static MethodHandle find(Class<?> owner, String name, MethodType type) {
        try {
            return MethodHandles.privateLookupIn(owner, MethodHandles.lookup()).findVirtual(owner, name, type);
        } catch (ReflectiveOperationException e) {
            throw wrongVersion(e);
        }
    }

    static LinkageError wrongVersion(ReflectiveOperationException cause) {
        return new LinkageError("Tactus needs the version of Aeron that its POM names", cause);
    }

    private static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(thrown);
    }
}
