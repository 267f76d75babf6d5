package dev.tactus.cli;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * Catches SIGINT, SIGTERM and SIGHUP. A shutdown hook would not do: it races with the libraries' hooks, and cannot choose
 * the exit status without cutting them short. The JDK keeps {@code sun.misc.Signal} for this, but javac warns of it in a way
 * that nothing suppresses, hence the reflection.
 */
final class ProcessSignals {
    private static final String SIGNAL = "sun.misc.Signal";

    private ProcessSignals() {}

    /** Ignores SIGTTIN, so that a background job's read of its terminal fails instead of suspending the process. */
    static void surviveBackgroundReads() {
        try {
            Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
            handle("TTIN", handlerType, handlerType.getField("SIG_IGN").get(null));
        } catch (ReflectiveOperationException e) {
            // Windows has neither the signal nor such jobs.
        }
    }

    /** Runs the action, on a thread of its own, for each SIGINT and SIGTERM. */
    static void onStop(Runnable action) {
        try {
            on("INT", action);
            on("TERM", action);
        } catch (ReflectiveOperationException e) {
            System.getLogger(ProcessSignals.class.getName())
                    .log(
                            System.Logger.Level.WARNING,
                            "This JVM hides signals, so one will end the run without a summary");
        }
    }

    /** Runs the action for each SIGHUP, unless the process started with it ignored, as under nohup. */
    static void onHangUp(Runnable action) {
        try {
            on("HUP", action);
        } catch (ReflectiveOperationException e) {
            // Windows has no such signal. Closing a console there arrives as SIGTERM.
        }
    }

    private static void on(String name, Runnable action) throws ReflectiveOperationException {
        Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
        MethodHandle run = MethodHandles.publicLookup()
                .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
                .bindTo(action);
        Object handler = MethodHandleProxies.asInterfaceInstance(
                handlerType, MethodHandles.dropArguments(run, 0, Class.forName(SIGNAL)));
        handle(name, handlerType, handler);
    }

    private static void handle(String name, Class<?> handlerType, Object handler) throws ReflectiveOperationException {
        Class<?> signal = Class.forName(SIGNAL);
        signal.getMethod("handle", signal, handlerType)
                .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
    }
}
