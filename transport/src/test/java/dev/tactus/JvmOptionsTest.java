package dev.tactus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.ServerOptions;
import dev.tactus.rig.CommandDigestGame;
import dev.tactus.rig.TestJvm;
import dev.tactus.testing.DeterminismCheck;
import dev.tactus.testing.SimulatedMatch;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.junit.jupiter.api.Test;

/** What a game is told when its JVM lacks an option. {@code .ci/examples} does the same with real modular jars. */
class JvmOptionsTest {
    private static final String OPENS = "--add-opens java.base/jdk.internal.misc=";

    /** Does what a game would do first. */
    public static final class FirstCall {
        private FirstCall() {}

        public static void main(String[] args) {
            ClientOptions.named("Ada").withSettings(Settings.defaults());
            Tactus.offline(
                            CommandDigestGame.GAME,
                            ServerOptions.of(Settings.defaults()).withParameters(CommandDigestGame.ballastOf(1)))
                    .close();
        }
    }

    /** Prints how each entry point fails. The check comes before any argument is looked at, so none is given. */
    public static final class EveryCall {
        private EveryCall() {}

        static List<Method> entryPoints() {
            return Stream.of(Tactus.class, DeterminismCheck.class, SimulatedMatch.class)
                    .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
                    .filter(method ->
                            Modifier.isPublic(method.getModifiers()) && Modifier.isStatic(method.getModifiers()))
                    .toList();
        }

        public static void main(String[] args) throws IllegalAccessException {
            for (Method method : entryPoints()) {
                Object[] zeros = Arrays.stream(method.getParameterTypes())
                        .map(type -> Array.get(Array.newInstance(type, 1), 0))
                        .toArray();
                try {
                    method.invoke(null, zeros);
                } catch (InvocationTargetException e) {
                    System.out.println(method + ": "
                            + e.getCause().toString().lines().findFirst().orElseThrow());
                }
            }
        }
    }

    @Test
    void everyEntryPointNamesTheOption() throws Exception {
        assertThat(run(EveryCall.class, 0, List.of()).lines())
                .hasSameSizeAs(EveryCall.entryPoints())
                .isNotEmpty()
                .allSatisfy(line -> assertThat(line)
                        .endsWith("IllegalStateException: Tactus needs the JVM option " + OPENS + "ALL-UNNAMED"));
    }

    @Test
    void eachToolGetsItsLineAndTheOneForJavaWorks() throws Exception {
        String told = run(FirstCall.class, 1, List.of());

        assertThat(told)
                .contains(
                        "<argLine>" + OPENS + "ALL-UNNAMED</argLine>",
                        "<argument>--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED</argument>",
                        "jvmArgs(\"--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED\")",
                        "Add-Opens: java.base/jdk.internal.misc")
                .doesNotContain("IllegalAccessError");
        run(FirstCall.class, 0, advised(told));
    }

    @Test
    void withAgronaOnTheModulePathTheOptionNamesItsModule() throws Exception {
        Path agrona = Path.of(DirectBuffer.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        List<String> modular = List.of("-p", agrona.toString(), "--add-modules", "org.agrona", TestJvm.ADD_OPENS);

        String told = run(FirstCall.class, 1, modular);

        assertThat(told).contains(OPENS + "org.agrona").doesNotContain("ALL-UNNAMED", "manifest");
        run(
                FirstCall.class,
                0,
                Stream.concat(modular.stream(), advised(told).stream()).toList());
    }

    private static List<String> advised(String told) {
        Matcher line = Pattern.compile(" java (--.*) \\.\\.\\.").matcher(told);
        assertThat(line.find()).as(told).isTrue();
        return List.of(line.group(1).split(" ", -1));
    }

    private static String run(Class<?> main, int status, List<String> options) throws Exception {
        Process jvm = TestJvm.start(options, main);
        String output = new String(jvm.getInputStream().readAllBytes(), Charset.defaultCharset());
        assertThat(jvm.waitFor()).as(output).isEqualTo(status);
        return output;
    }
}
