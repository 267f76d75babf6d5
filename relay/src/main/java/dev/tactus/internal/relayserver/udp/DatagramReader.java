package dev.tactus.internal.relayserver.udp;

import static java.lang.invoke.MethodType.methodType;

import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.security.SecureRandom;
import org.agrona.collections.Long2ObjectHashMap;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a non-blocking socket without allocating for senders that it has seen.
 *
 * <p>{@link DatagramChannel#receive} makes a new address whenever the sender differs from the last, which on a relay is
 * nearly always. This class calls the private method behind it, and looks the system's own {@code sockaddr} up in a
 * cache. That needs {@code --add-opens java.base/sun.nio.ch=ALL-UNNAMED}. Without that, or on a JDK whose insides
 * differ, it calls the public method. One thread uses it, and no other may close the socket meanwhile.
 */
final class DatagramReader {
    /** The cache starts afresh at this size, so forged senders cannot fill the memory. */
    private static final int MAX_SENDERS = 1 << 16;

    // On every system a sockaddr_in starts with 8 bytes of family, port and address. A sockaddr_in6 has family and
    // port,
    // 4 bytes that are no part of the address, and then the address and its scope.
    private static final int IN6_ADDRESS = 8;
    private static final int IN6_SCOPE = 24;
    private static final int IN6_BYTES = 28;

    private static final @Nullable Internals JDK = findInternals();

    /**
     * The private parts of the JDK's channel. Each handle takes the channel.
     *
     * @param receive also takes a buffer, and gives the length or a negative number
     * @param pointer gives the native address of the sender's {@code sockaddr}
     * @param family gives that sender's address family
     * @param decode gives that sender as the JDK's object
     */
    private record Internals(
            MethodHandle receive, MethodHandle pointer, MethodHandle family, MethodHandle decode, int ipv4Family) {}

    private record Sender(long head, long high, long low, InetSocketAddress address) {}

    private final Long2ObjectHashMap<Sender> senders = new Long2ObjectHashMap<>();
    private final UnsafeBuffer sockaddr = new UnsafeBuffer();
    private final DatagramChannel socket;

    /** An odd secret, so that senders cannot choose addresses that collide in the cache. */
    private final long factor = new SecureRandom().nextLong() | 1;

    DatagramReader(DatagramChannel socket) {
        this.socket = socket;
    }

    /** Whether this JVM lets it read without allocating. */
    static boolean avoidsAllocation() {
        return JDK != null;
    }

    /** As {@link DatagramChannel#receive}, into a direct buffer. */
    @Nullable
    InetSocketAddress receive(ByteBuffer into) throws IOException {
        if (JDK == null) {
            return (InetSocketAddress) socket.receive(into);
        }
        try {
            return (int) JDK.receive().invokeExact(socket, into) < 0 ? null : sender(JDK);
        } catch (IOException | RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IOException(e);
        }
    }

    private InetSocketAddress sender(Internals jdk) throws Throwable {
        sockaddr.wrap((long) jdk.pointer().invokeExact(socket), IN6_BYTES);
        boolean isIpv4 = (int) jdk.family().invokeExact(socket) == jdk.ipv4Family();
        long head = isIpv4
                ? sockaddr.getLong(0)
                : ((long) sockaddr.getInt(IN6_SCOPE) << Integer.SIZE) | Integer.toUnsignedLong(sockaddr.getInt(0));
        long high = isIpv4 ? 0 : sockaddr.getLong(IN6_ADDRESS);
        long low = isIpv4 ? 0 : sockaddr.getLong(IN6_ADDRESS + Long.BYTES);
        long key = mix(head ^ mix(high ^ mix(low)));
        Sender sender = senders.get(key);
        if (sender == null || sender.head() != head || sender.high() != high || sender.low() != low) {
            if (senders.size() >= MAX_SENDERS) {
                senders.clear();
            }
            sender =
                    new Sender(head, high, low, (InetSocketAddress) jdk.decode().invokeExact(socket));
            senders.put(key, sender);
        }
        return sender.address();
    }

    private long mix(long value) {
        return Long.reverse(value * factor);
    }

    private static @Nullable Internals findInternals() {
        try {
            Class<?> channel = Class.forName("sun.nio.ch.DatagramChannelImpl");
            Class<?> address = Class.forName("sun.nio.ch.NativeSocketAddress");
            MethodHandles.Lookup inChannel = MethodHandles.privateLookupIn(channel, MethodHandles.lookup());
            MethodHandles.Lookup inAddress = MethodHandles.privateLookupIn(address, MethodHandles.lookup());
            MethodHandle receive =
                    inChannel.findVirtual(channel, "receive", methodType(int.class, ByteBuffer.class, boolean.class));
            MethodHandle source = inChannel
                    .findGetter(channel, "sourceSockAddr", address)
                    .asType(methodType(address, DatagramChannel.class));
            return new Internals(
                    MethodHandles.insertArguments(receive, 2, false)
                            .asType(methodType(int.class, DatagramChannel.class, ByteBuffer.class)),
                    ofSource(source, inAddress, "address", long.class),
                    ofSource(source, inAddress, "family", int.class),
                    ofSource(source, inAddress, "decode", InetSocketAddress.class),
                    (int) inAddress
                            .findStaticVarHandle(address, "AF_INET", int.class)
                            .get());
        } catch (ReflectiveOperationException e) {
            return null;
        }
    }

    private static MethodHandle ofSource(MethodHandle source, MethodHandles.Lookup lookup, String name, Class<?> result)
            throws ReflectiveOperationException {
        return MethodHandles.filterReturnValue(
                source, lookup.findVirtual(lookup.lookupClass(), name, methodType(result)));
    }
}
