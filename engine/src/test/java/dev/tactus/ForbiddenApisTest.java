package dev.tactus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import de.thetaphi.forbiddenapis.Checker;
import de.thetaphi.forbiddenapis.ForbiddenApiException;
import de.thetaphi.forbiddenapis.Logger;
import de.thetaphi.forbiddenapis.ParseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the real checker, with the signatures that ship, over compiled code. */
class ForbiddenApisTest {
    /** Each line has a word of the advice, and an expression that must be refused. */
    private static final List<String> REFUSED = """
            clock System.nanoTime()
            clock System.currentTimeMillis()
            clock java.time.Instant.now()
            clock java.time.Clock.systemUTC()
            clock new Date()
            clock org.agrona.concurrent.SystemNanoClock.INSTANCE.nanoTime()
            numbers Math.random()
            numbers new Random()
            numbers new SplittableRandom()
            numbers java.util.concurrent.ThreadLocalRandom.current()
            numbers java.util.random.RandomGenerator.getDefault()
            numbers UUID.randomUUID()
            StrictMath Math.exp(1)
            StrictMath Math.pow(2, 0.5)
            StrictMath DoubleStream.of(1).map(Math::sin)
            NaN Double.doubleToRawLongBits(1)
            linked new HashMap<String, String>()
            linked new HashSet<String>(4)
            linked new IdentityHashMap<String, String>()
            linked Set.of(1, 2)
            linked Map.of(1, 2, 3, 4)
            linked Collectors.toSet()
            linked Collectors.groupingBy(String::length)
            linked new org.agrona.collections.Int2IntHashMap(0)
            identity System.identityHashCode("")
            identity Thread.State.NEW.hashCode()
            threads List.of().parallelStream()
            threads IntStream.of(1).parallel()
            Locale "I".toLowerCase()
            Locale String.format("%d", 1)
            """.lines().toList();

    private static final String ALLOWED = """
            List.of(StrictMath.exp(1), Math.sqrt(2), Math.floorMod(1, 2), Math.fma(1, 2, 3), new Random(1), "".hashCode(),
                new LinkedHashMap<String, String>().entrySet(), new LinkedHashSet<String>(), new TreeMap<String, String>(),
                EnumSet.allOf(Thread.State.class), "I".toLowerCase(Locale.ROOT), java.time.Duration.ofSeconds(1))""";

    @TempDir
    private static Path build;

    @BeforeAll
    static void compile() throws IOException {
        StringBuilder source = new StringBuilder("import java.util.*; import java.util.stream.*;\n");
        for (int i = 0; i < REFUSED.size(); i++) {
            source.append(
                    "class Refused" + i + " { Object value = " + REFUSED.get(i).split(" ", 2)[1] + "; }\n");
        }
        source.append("class Allowed { Object value = " + ALLOWED + "; }");
        String file = Files.writeString(build.resolve("Cases.java"), source).toString();
        String classPath = System.getProperty("java.class.path");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "--release", "17", "-cp", classPath, file))
                .isZero();
    }

    static List<String> refused() {
        return REFUSED;
    }

    @ParameterizedTest
    @MethodSource("refused")
    void aCallThatDiffersBetweenMachinesFailsTheBuildWithAdvice(String line) {
        List<String> complaints = new ArrayList<>();

        assertThatThrownBy(() -> check("Refused" + REFUSED.indexOf(line), complaints))
                .isInstanceOf(ForbiddenApiException.class);
        assertThat(complaints).first().asString().contains(line.split(" ", 2)[0]);
    }

    @Test
    void theSafeAlternativesPassWithoutAWarning() throws Exception {
        List<String> complaints = new ArrayList<>();

        check("Allowed", complaints);

        assertThat(complaints).isEmpty();
    }

    private static void check(String name, List<String> complaints)
            throws IOException, ParseException, ForbiddenApiException {
        Logger logger = new Logger() {
            @Override
            public void error(String message) {
                complaints.add(message);
            }

            @Override
            public void warn(String message) {
                complaints.add(message);
            }

            @Override
            public void info(String message) {}

            @Override
            public void debug(String message) {}
        };
        Checker checker = new Checker(
                logger,
                ForbiddenApisTest.class.getClassLoader(),
                Checker.Option.FAIL_ON_VIOLATION,
                Checker.Option.FAIL_ON_UNRESOLVABLE_SIGNATURES);
        checker.parseSignaturesFile(ForbiddenApisTest.class.getResource("/dev/tactus/forbidden-apis.txt"));
        checker.addClassToCheck(build.resolve(name + ".class").toFile());
        checker.run();
    }
}
