package dev.tactus.internal.jvm;

import org.agrona.DirectBuffer;

/** Turns the {@link IllegalAccessError} that Agrona would throw, from deep inside, into instructions. */
public final class JvmOptions {
    private static final String PACKAGE = "jdk.internal.misc";

    private JvmOptions() {}

    /** Throws unless the JVM has the option. */
    public static void require() {
        // A class literal initialises nothing, so this is safe without the option.
        Module agrona = DirectBuffer.class.getModule();
        if (Object.class.getModule().isExported(PACKAGE, agrona)) {
            return;
        }
        String option =
                "--add-opens java.base/" + PACKAGE + "=" + (agrona.isNamed() ? agrona.getName() : "ALL-UNNAMED");
        String joined = option.replace(' ', '=');
        throw new IllegalStateException(String.join(
                System.lineSeparator(),
                "Tactus needs the JVM option " + option,
                "  java:    java " + option + " ...",
                "  Maven:   <argLine>" + option + "</argLine> for tests,",
                "           <argument>" + joined + "</argument> for exec:exec,",
                "           or the line " + joined + " in .mvn/jvm.config for exec:java",
                "  Gradle:  tasks.withType(JavaExec).configureEach { jvmArgs(\"" + joined
                        + "\") }, and the same for Test",
                "  a jar:   Add-Opens: java.base/" + PACKAGE + " in its manifest"));
    }
}
