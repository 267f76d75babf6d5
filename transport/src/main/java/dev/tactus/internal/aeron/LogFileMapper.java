package dev.tactus.internal.aeron;

import io.aeron.Aeron;
import io.aeron.LogBuffers;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Path;

/**
 * Lets Aeron's client find a log in any directory. The driver sends it the log's path as ASCII, with a question mark for
 * each other character, so only the last two parts of that path are trusted. The factory that maps logs is
 * package-private, hence the proxy.
 */
final class LogFileMapper implements InvocationHandler {
    private final Path directory;

    private LogFileMapper(Path directory) {
        this.directory = directory;
    }

    static Aeron.Context install(Aeron.Context client, Path directory) {
        try {
            Class<?> factory = Class.forName("io.aeron.LogBuffersFactory", false, Aeron.class.getClassLoader());
            Method setter = Aeron.Context.class.getDeclaredMethod("logBuffersFactory", factory);
            setter.setAccessible(true);
            setter.invoke(
                    client,
                    Proxy.newProxyInstance(
                            factory.getClassLoader(), new Class<?>[] {factory}, new LogFileMapper(directory)));
            return client;
        } catch (ReflectiveOperationException e) {
            throw DriverInternals.wrongVersion(e);
        }
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) throws ReflectiveOperationException {
        if (method.getDeclaringClass() == Object.class) {
            return method.invoke(this, arguments);
        }
        String[] parts = ((String) arguments[0]).split("[/\\\\]", -1);
        Path log = directory.resolve(parts[parts.length - 2]).resolve(parts[parts.length - 1]);
        return new LogBuffers(log.toString());
    }
}
