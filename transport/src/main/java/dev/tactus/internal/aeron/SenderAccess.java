package dev.tactus.internal.aeron;

import io.aeron.driver.NetworkPublication;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.agrona.LangUtil;

/**
 * The two steps of the driver's duty cycle that concern one publication. Aeron offers them only for all publications at
 * once, which would make a tick's sends cost the number of clients squared, so they are reached by method handle.
 */
final class SenderAccess {
    private static final MethodHandle SEND = find("send", MethodType.methodType(int.class, long.class));
    private static final MethodHandle UPDATE_LIMIT =
            find("updatePublisherPositionAndLimit", MethodType.methodType(int.class));

    private SenderAccess() {}

    /** Sends the next frame in the log, and returns the bytes that it covers. */
    static int send(NetworkPublication publication, long nowNs) {
        try {
            return (int) SEND.invokeExact(publication, nowNs);
        } catch (Throwable t) {
            LangUtil.rethrowUnchecked(t);
            return 0;
        }
    }

    /** Cleans the log behind the sender and lets the publisher go on. Returns 0 if there was nothing to do. */
    static int updateLimit(NetworkPublication publication) {
        try {
            return (int) UPDATE_LIMIT.invokeExact(publication);
        } catch (Throwable t) {
            LangUtil.rethrowUnchecked(t);
            return 0;
        }
    }

    private static MethodHandle find(String name, MethodType type) {
        try {
            return MethodHandles.privateLookupIn(NetworkPublication.class, MethodHandles.lookup())
                    .findVirtual(NetworkPublication.class, name, type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Tactus needs the version of aeron-driver that its POM names", e);
        }
    }
}
