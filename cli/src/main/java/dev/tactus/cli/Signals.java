package dev.tactus.cli;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;

/**
 * Catches SIGINT and SIGTERM. A shutdown hook would not do: it races with the libraries' hooks, and cannot choose the
 * exit status without cutting them short. The JDK keeps {@code sun.misc.Signal} for this, but javac warns of it in a way
 * that nothing suppresses, hence the reflection.
 */
final class Signals {
    private Signals() {}

    /** Runs the action, on a thread of its own, for each signal. */
    static void onStop(Runnable action) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
            MethodHandle run = MethodHandles.publicLookup()
                    .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
                    .bindTo(action);
            Object handler =
                    MethodHandleProxies.asInterfaceInstance(handlerType, MethodHandles.dropArguments(run, 0, signal));
            for (String name : List.of("INT", "TERM")) {
                signal.getMethod("handle", signal, handlerType)
                        .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
            }
        } catch (ReflectiveOperationException e) {
            System.getLogger(Signals.class.getName())
                    .log(
                            System.Logger.Level.WARNING,
                            "This JVM hides signals, so one will end the run without a summary");
        }
    }
}
